"""Find labelled numbers in running text: `Strength 2, Dexterity ●●●○○` or `MOV 4 | DEX 5`."""

import re
from typing import NamedTuple

from characters.importing.values import DASHES, DOTS, FILLED_DOTS
from characters.importing.vocabulary import kind_named

LONGEST_LINE = 1000
_NUMBER = rf"(?:(?<!\w)[+{DASHES[1:]}-])?[0-9]+(?:[.,][0-9]+)?(?: ?/ ?[0-9]+)?(?:[\"”″]|'')?"
# A dash counts as a value only at the end of the line or before a separator.
_NOTHING = rf"(?<=[ :])[{DASHES}](?=\s*(?:$|[,;|/)]))"
_RATING = re.compile(rf"({_NUMBER}|{DOTS}|{_NOTHING})")
_MARKER = re.compile(r"[\s)\]]*[(\[]([^()\[\]]+)[)\]]")
_AFTER_LABELS = f" \t\n:=.…·,;|/_*([→>{DASHES}"


class Rated(NamedTuple):
    label: str
    value: str
    kind: str | None = None
    """The trait's kind, from a marker after the value as in `Stealth 2 (primary)`."""


def find_ratings(text: str) -> tuple[list[Rated], str]:
    """The labelled numbers of a line, and whatever text follows the last."""
    if len(text) > LONGEST_LINE:
        return [], text
    # Between two ratings, a bullet is a separator and not a rating of one.
    pieces = _RATING.split(re.sub(r"(?<=[0-9]) • (?=\w)", " | ", text))
    found: list[Rated] = []
    label = _label(pieces[0])
    for value, after in zip(pieces[1::2], pieces[2::2], strict=True):
        marker = _MARKER.match(after)
        kind = kind_named(marker[1]) if marker else None
        if label:
            found.append(Rated(label, value, kind))
        elif found and not _says_the_same(found[-1].value, value):
            found[-1] = found[-1]._replace(value=f"{found[-1].value} ; {value}")
        label = _label(after[marker.end() :] if marker and kind else after)
    return found, label


def _label(text: str) -> str:
    return re.sub(r"^[\W_]*(?:(?:y|and) )?", "", text).rstrip(_AFTER_LABELS)


def _says_the_same(first: str, second: str) -> bool:
    """Whether two ratings are the same number, as the dots and the digit in `●●●○○ (3)` are."""
    one, other = (
        value if value[0].isdigit() else str(sum(dot in FILLED_DOTS for dot in value))
        for value in (first, second)
    )
    return one == other
