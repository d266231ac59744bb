"""The abilities on a Carnevale card that act by themselves.

`table` says what each one does, `fight` holds what it may look at, `points` asks the table at one
point of an exchange, and `names` reads abilities from a card's text.
"""
