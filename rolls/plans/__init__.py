"""From what a person asks for to a roll with nothing thrown. Previews and services share it."""
