"""Abilities read from text as a card prints it, or as people mistype it: “Parry (2), Brave”."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rolls.engine.abilities.table import ABILITIES, NUMBERS, Held

LOWEST_X, HIGHEST_X = min(NUMBERS), max(NUMBERS)
LONGEST_ENTRY = 60
"""Anything longer is a sentence, and is not searched for a name."""

_DASHES = "‐‑‒–—―−"
_NUMBER = rf"[+\-{_DASHES}]? ?[0-9]+"
_BRACKETED = rf"[(\[] ?{_NUMBER} ?[)\]]"
# An entry ends at a separator outside brackets, or after its number in brackets.
_ENTRY = re.compile(
    rf"(?:(?!{_BRACKETED})(?:\([^()\n]{{0,200}}\)|[^,;|\n]))+(?:{_BRACKETED}\.?)?|{_BRACKETED}"
)
# Between “Companion (Doctor) Brave”, too, a comma is missing.
_AFTER_BRACKET = re.compile(r"(?<=\)) ?(?=[A-Z])")
_NAME_AND_NUMBER = re.compile(
    rf"(?P<name>[^0-9()\[\]]+?)[ :]*"
    rf"(?:[(\[]? ?(?P<x>{_NUMBER}) ?[)\]]?|[(\[] ?[xX?]? ?[)\]])?\.?"
)
_OTHER_NAMES = {
    "expert_offence": "Expert Offense|Experto en ataque|Ataque experto|Experto en ofensiva"
    "|Ofensiva experta|Atacante experto",
    "expert_marksman": "Tirador experto|Experto tirador|Experto en puntería",
    "expert_protection": "Experto en protección|Protección experta",
    "expert_sorcerer": "Hechicero experto|Experto hechicero|Experto en hechicería",
}
# Each is one slip away from an ability, and means something else.
_OTHER_WORDS = frozenset({"aerobatic", "bawler", "blackpower", "fiststrike", "prisoned"})
_LONG_NAME = 7

Fault = Literal["missing", "out_of_range"]


@dataclass(frozen=True, slots=True)
class Entry:
    """One item of the text, and the ability that it names, if any."""

    written: str
    key: str | None = None
    x: int = 0
    fault: Fault | None = None

    @property
    def held(self) -> Held | None:
        return Held(self.key, self.x) if self.key and not self.fault else None

    @property
    def name(self) -> str:
        return ABILITIES[self.key].name if self.key else self.written

    @property
    def printed(self) -> str:
        """As a card would print it. What Destino does not apply stays as it was written."""
        if self.key is None or self.fault:
            return self.written
        return f"{self.name} ({self.x})" if ABILITIES[self.key].numbered else self.name


@dataclass(frozen=True, slots=True)
class Abilities:
    entries: tuple[Entry, ...] = ()
    applied: tuple[Entry, ...] = ()
    """The entries that count: a name that stands twice counts once, the last."""
    held: tuple[Held, ...] = ()
    reminders: tuple[str, ...] = ()
    """Everything that Destino does not apply, as it was written."""
    problems: tuple[Entry, ...] = ()
    """The reminders that would apply if their number were right."""

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Abilities":
        entries = tuple(entries)
        applied = tuple({entry.key: entry for entry in entries if entry.held}.values())
        return cls(
            entries=entries,
            applied=applied,
            held=tuple(held for entry in applied if (held := entry.held)),
            reminders=tuple(dict.fromkeys(entry.written for entry in entries if not entry.held)),
            problems=tuple(dict.fromkeys(entry for entry in entries if entry.fault)),
        )

    @property
    def loose(self) -> tuple[Entry, ...]:
        """The applied entries that are not written as a card prints them."""
        return tuple(entry for entry in self.applied if entry.written != entry.printed)


@lru_cache(maxsize=1024)
def read_abilities(text: str, *, on_weapon: bool = False) -> Abilities:
    """A weapon's ability on a character is only a reminder, and so is the reverse."""
    return Abilities.of(_entry(written, on_weapon) for written in _split(text))


def _split(text: str) -> Iterator[str]:
    for line in text.splitlines():
        for item in _ENTRY.findall(" ".join(line.split())):
            for part in _AFTER_BRACKET.split(item):
                if part.strip(f" .-{_DASHES}"):
                    yield part.strip()


@lru_cache(maxsize=4096)
def _entry(written: str, on_weapon: bool) -> Entry:
    match = _NAME_AND_NUMBER.fullmatch(written) if len(written) <= LONGEST_ENTRY else None
    key = _key_named(_letters(match["name"])) if match else None
    if match is None or key is None or ABILITIES[key].on_weapon != on_weapon:
        return Entry(written)
    if not ABILITIES[key].numbered:
        return Entry(written, key)
    if match["x"] is None:
        return Entry(written, key, fault="missing")
    x = int(re.sub(f"[{_DASHES}]", "-", match["x"]).replace(" ", ""))
    return Entry(written, key, x, None if x in NUMBERS else "out_of_range")


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name.casefold())))


_KEYS = {_letters(ability.name): key for key, ability in ABILITIES.items()}
_KEYS |= {_letters(name): key for key, names in _OTHER_NAMES.items() for name in names.split("|")}


def _key_named(letters: str) -> str | None:
    if letters in _KEYS or letters in _OTHER_WORDS:
        return _KEYS.get(letters)
    return next((key for name, key in _KEYS.items() if _is_slip(letters, name)), None)


def _is_slip(typed: str, name: str) -> bool:
    """Whether one slip of the keyboard turns `name` into `typed`.

    A changed first or last letter tends to make another word (Crawler, Poisoner). So does nearly
    any change to a short name (Feat, Stunt, Fight), which leaves it only the harmless slips.
    """
    if typed[:1] != name[0] or abs(len(typed) - len(name)) > 1:
        return False
    at = next((i for i, (a, b) in enumerate(zip(typed, name, strict=False)) if a != b), None)
    at = min(len(typed), len(name)) if at is None else at
    is_long, is_inside = len(name) >= _LONG_NAME, at < len(name) - 1
    if typed[at + 1 :] == name[at:] and len(typed) > len(name):
        return is_long or typed[at] == typed[at - 1]
    if typed[at:] == name[at + 1 :]:
        return is_long or name[at] == name[at - 1] or (is_inside and name[at] in "aeiou")
    if typed[at + 1 :] == name[at + 1 :]:
        return is_long and is_inside
    return typed[at:] == name[at : at + 2][::-1] + name[at + 2 :]
