"""One-line rolls: `POOL [@ TARGET] [WORDS] [# label]`.

Parsing knows nothing of sheets or rule sets. It leaves names as they were typed, and
`find_name` matches one against whatever names the caller has.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, TypeVar

from rolls.engine.dice import SIDES
from rolls.engine.errors import RuleError

MAX_LENGTH = 600
MAX_DIGITS = 3

T = TypeVar("T")

# Each option with its spellings, English first and Spanish second.
WORDS = {
    "target": ("vs", "dif", "diff", "difficulty", "dificultad"),
    "primary": ("primary", "primaria"),
    "specialty": ("specialty", "especialidad", "speciality"),
    "wager": ("wager", "apuesta"),
    "needs": ("needs", "necesita"),
    "will": ("will", "voluntad"),
    "reroll": ("reroll", "repite", "rerolls", "re-roll"),
}
# Carnevale's stats in English and Spanish. Either works, whoever types or saved the line.
STATS = {
    "move": {"en": "Move", "es": "Movimiento"},
    "dexterity": {"en": "Dexterity", "es": "Destreza"},
    "attack": {"en": "Attack", "es": "Ataque"},
    "protection": {"en": "Protection", "es": "Protección"},
    "mind": {"en": "Mind", "es": "Mente"},
    "command": {"en": "Command", "es": "Comando"},
}
STAT_NAMES = {name: stat for stat, names in STATS.items() for name in names.values()}

_OPTIONS = {"@": "target"} | {word: option for option, words in WORDS.items() for word in words}
_ANY_WORD = "|".join(sorted(_OPTIONS, key=len, reverse=True))

_PREFIX = re.compile(r"\s*/(?:(?:roll|tirar?)(?![a-z])|[rt])", re.IGNORECASE)
_SIGN = re.compile(r" *([+-])")
_DICE = re.compile(r" *([0-9]*) *d *([0-9]+)")
_NUMBER = re.compile(r" *([0-9]+)")
_WORD = re.compile(rf" *({_ANY_WORD})\.?")
_END = re.compile(r" *\Z")
# A name stops at a sign or an option. Unspaced, an option is told by its number or by ending there.
_NAME_ENDS = rf"(?= *(?:[-+@]|\Z|(?:{_ANY_WORD})\.? *[0-9]|primar(?:y|ia)\b)| +(?:{_ANY_WORD})\b)"
_NAME = re.compile(rf" *([^-+@ ][^-+@]*?){_NAME_ENDS}")


@dataclass(frozen=True, slots=True)
class Part:
    """A number of dice, or a name that stands for one."""

    value: int | str
    sign: int = 1


@dataclass(frozen=True, slots=True)
class Command:
    pool: tuple[Part, ...]
    target: int | None = None
    primary: bool = False
    specialty: int | str | None = None
    wager: int | None = None
    needs: int | None = None
    will: int | None = None
    reroll: int | None = None
    label: str = ""
    words: Mapping[str, str] = field(default_factory=dict, compare=False)
    """Each option that was given, as it was spelled."""


def is_roll(text: str) -> bool:
    """Whether a line of the table's text box is a roll rather than words."""
    return _PREFIX.match(text) is not None


def without_prefix(text: str) -> str:
    prefix = _PREFIX.match(text)
    return text[prefix.end() if prefix else 0 :].strip()


def parse(text: str, names: Iterable[str] = ()) -> Command:
    """`names` are taken whole, so a trait may be called "Self-control" or "Fuerza de voluntad"."""
    if len(text) > MAX_LENGTH:
        raise RuleError("command_too_long", limit=MAX_LENGTH)
    # No database stores a NUL or half a surrogate pair.
    if any(letter == "\0" or unicodedata.category(letter) == "Cs" for letter in text):
        raise RuleError("unreadable_character")
    body, _, label = without_prefix(text).partition("#")
    reader = _Reader(body, names)
    pool = reader.pool()
    options = reader.options()
    return Command(pool, label=" ".join(label.split()), words=reader.words, **options)


def find_name(typed: str, named: Mapping[str, T]) -> T:
    """A whole name, else any unambiguous beginning. Several names may stand for one thing."""
    wanted = squash(typed)
    keys = {name: squash(name) for name in named}
    matches = [name for name, key in keys.items() if key == wanted]
    matches = matches or [name for name, key in keys.items() if key.startswith(wanted)]
    if not matches:
        raise RuleError("unknown_trait", name=typed, nearest=_nearest(wanted, keys))
    if any(named[name] != named[matches[0]] for name in matches):
        raise RuleError("ambiguous_trait", name=typed, candidates=", ".join(matches))
    return named[matches[0]]


def squash(text: str) -> str:
    """What is left of a name when case, accents and spaces do not matter."""
    return _plain_letters(_composed(text)).replace(" ", "")


def _nearest(wanted: str, keys: Mapping[str, str]) -> str:
    # A mistyped beginning is far from the whole name, so beginnings are candidates too.
    spellings = {key[: len(wanted)]: name for name, key in keys.items()}
    spellings |= {key: name for name, key in keys.items()}
    close = get_close_matches(wanted, spellings, n=1, cutoff=0.5)
    return spellings[close[0]] if close else ""


def _composed(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _plain_letters(text: str) -> str:
    """Keeps the length, so that a match in the result can be quoted from the original."""
    plain = "".join(unicodedata.normalize("NFD", letter)[0].lower()[0] for letter in text)
    return re.sub("[−–—]", "-", plain)


class _Reader:
    def __init__(self, text: str, names: Iterable[str]) -> None:
        self.typed = _composed(text)
        self.plain = _plain_letters(self.typed)
        self.position = 0
        self.words: dict[str, str] = {}

        keys = {squash(name) for name in names if not name.isdigit()}
        self.whole_names = [
            re.compile(rf" *({' *'.join(map(re.escape, key))}){_NAME_ENDS}")
            for key in sorted(keys, key=len, reverse=True)
            if key and key in self.plain.replace(" ", "")
        ]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.plain, self.position)
        if match:
            self.position = match.end()
        return match

    def pool(self) -> tuple[Part, ...]:
        parts: list[Part] = []
        while (sign := self.sign()) or not parts:
            value = self.dice()
            if value is None:
                raise RuleError("dangling_sign" if sign else "missing_pool")
            parts.append(Part(value, sign or 1))
        return tuple(parts)

    def options(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        while not self.take(_END):
            word = self.take(_WORD)
            if word is None:
                raise RuleError("unexpected_text", text=self.typed[self.position :].strip())
            option, typed = _OPTIONS[word[1]], self.typed[slice(*word.span(1))]
            if option in found:
                raise RuleError("repeated_word", word=typed)
            self.words[option], found[option] = typed, self.value_of(option)
            if found[option] is None:
                raise RuleError("word_needs_number", word=typed)
        return found

    def value_of(self, option: str) -> int | str | None:
        if option == "primary":
            return True
        sign = self.sign() if option == "target" else None
        if (number := self.number()) is not None:
            return (sign or 1) * number
        return self.name() if option == "specialty" else None

    def sign(self) -> int | None:
        match = self.take(_SIGN)
        return int(f"{match[1]}1") if match else None

    def dice(self) -> int | str | None:
        if name := self.name(whole_only=True):
            return name
        if match := self.take(_DICE):
            count, sides = _small(match[1] or "1"), _small(match[2])
            if sides != SIDES:
                raise RuleError("not_a_d10", dice=count, sides=sides)
            return count
        number = self.number()
        return self.name() if number is None else number

    def number(self) -> int | None:
        match = self.take(_NUMBER)
        return _small(match[1]) if match else None

    def name(self, *, whole_only: bool = False) -> str | None:
        for pattern in self.whole_names if whole_only else [*self.whole_names, _NAME]:
            if match := self.take(pattern):
                return self.typed[slice(*match.span(1))]
        return None


def _small(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise RuleError("number_too_large", number=digits[:20])
    return int(digits)
