import unicodedata


def fold(text: str) -> str:
    """Text as it is compared: no case, no accents, single spaces. Neither database does this."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
