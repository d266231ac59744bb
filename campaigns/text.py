import unicodedata
from itertools import filterfalse

RIGHT_TO_LEFT = frozenset({"R", "AL", "AN", "RLE", "RLO"})
_DIRECTION_MARKS = "\u200e\u200f\u2066\u2067\u2068\u2069"
_AS_TYPED = str.maketrans("’‘ʼ“”‐–—−ıøłđ", "'''" + '""----iold', _DIRECTION_MARKS)


def fold(text: str) -> str:
    """Text as it is compared: no case, no accents, single spaces. Neither database does this."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(filterfalse(unicodedata.combining, letters)).split())


def search_key(text: str) -> str:
    """Folded further, to what any keyboard can type. Two different names may share one."""
    return fold(text).translate(_AS_TYPED)


def isolated(name: str) -> str:
    """Keeps a right-to-left name from reordering the numbers and signs around it."""
    if any(unicodedata.bidirectional(letter) in RIGHT_TO_LEFT for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
