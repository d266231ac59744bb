import unicodedata

RIGHT_TO_LEFT = frozenset({"R", "AL", "AN", "RLE", "RLO"})


def fold(text: str) -> str:
    """Text as it is compared: no case, no accents, single spaces. Neither database does this."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def isolated(name: str) -> str:
    """Keeps a right-to-left name from reordering the numbers and signs around it."""
    if any(unicodedata.bidirectional(letter) in RIGHT_TO_LEFT for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
