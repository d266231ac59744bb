"""A campaign's luck: outcomes against what the odds expected, and how the faces fell."""
