"""The rules page: both games in our own words, with examples from the real engine."""
