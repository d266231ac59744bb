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

# The words that may follow a slash to start a roll, each with the visibility that it asks for.
SLASH_WORDS = {
    **dict.fromkeys(("r", "roll", "t", "tira", "tirar", "tirada"), ""),
    **dict.fromkeys(("gmroll", "gmr", "pr"), "private"),
    **dict.fromkeys(("blindroll", "br"), "blind"),
}

_OPTIONS = {"@": "target", ">=": "target"}
_OPTIONS |= {word: option for option, words in WORDS.items() for word in words}
_ANY_WORD = "|".join(sorted(_OPTIONS, key=len, reverse=True))
_LETTER = r"[^\W\d_]"
# Many names end in a t, so it gives the target only where it stands alone before a number.
_LONE_T = rf"(?<!{_LETTER})t(?= *[0-9])"

_SLASH = re.compile(rf" */({_LETTER}*)")
_PREFIX = re.compile(
    rf"[^\w/／]*[/／](?:(?:{'|'.join(SLASH_WORDS)})(?!{_LETTER})|[rt])", re.IGNORECASE
)
_SECOND_ROLL = re.compile(rf"[ ,;]/(?:{'|'.join(SLASH_WORDS)})(?: +\w|[0-9])")
_HASH = re.compile("[#＃﹟]")
_SIGN = re.compile(r" *([+-])")
_DICE = re.compile(r" *([0-9]*) *d *([0-9]+)")
_NUMBER = re.compile(r" *([0-9]+)")
_WORD = re.compile(rf" *({_ANY_WORD}|{_LONE_T})\.?")
_END = re.compile(r" *(?=#|\Z)")
# A name stops at a sign or an option. Unspaced, an option is told by its number or by ending there.
_NAME_ENDS = (
    rf"(?= *(?:[-+@#<>=]|\Z|(?:{_ANY_WORD})\.? *[0-9]|primar(?:y|ia)\b)"
    rf"| +(?:(?:{_ANY_WORD})\b|{_LONE_T}))"
)
_NAME = re.compile(rf" *([^-+@#<>= ][^-+@#<>=]*?){_NAME_ENDS}")
_NAME_END = re.compile(_NAME_ENDS)
_SYMBOL = re.compile("[-+@#<>=]")
_OTHER_TARGET = re.compile(r"([a-z]{0,3}) *([>=]*) *([0-9]{1,2})")

# What keyboards put in place of a plain character, and letters whose mark does not come off.
_SAME_AS = str.maketrans("−–—‐‑‒’‘ʼ`“”ıøłđ", "------" + "'" * 4 + '""iold')
_SPELLED_OUT = str.maketrans({"≥": ">=", "ß": "ss", "´": "'"})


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
    return slash_word(text) in SLASH_WORDS


def slash_word(text: str) -> str | None:
    """The letters after a leading slash, in lower case, or None if no slash leads."""
    match = _SLASH.match(_plain_letters(_composed(text.lstrip()[:MAX_LENGTH])))
    return match[1] if match else None


def asked_visibility(text: str) -> str:
    """The visibility that the line's command asks for. It is empty for a plain roll."""
    return SLASH_WORDS.get(slash_word(text) or "", "")


def without_prefix(text: str) -> str:
    prefix = _PREFIX.match(text) if slash_word(text) else None
    return text[prefix.end() if prefix else 0 :].strip()


def parse(text: str, names: Iterable[str] = ()) -> Command:
    """`names` are taken whole, so a trait may be called "Self-control" or "Fuerza de voluntad"."""
    if len(text) > MAX_LENGTH:
        raise RuleError("command_too_long", limit=MAX_LENGTH)
    # No database stores a NUL or half a surrogate pair.
    if any(letter == "\0" or unicodedata.category(letter) == "Cs" for letter in text):
        raise RuleError("unreadable_character")
    body = without_prefix(text)
    reader = _Reader(body, names)
    if _SECOND_ROLL.search(reader.plain):
        raise RuleError("second_roll")
    pool = reader.pool()
    options = reader.options()
    # The label keeps its own spelling. It starts at the first # that is not part of a name.
    in_names = reader.plain.count("#", 0, reader.position)
    label = "".join(_HASH.split(body, maxsplit=in_names + 1)[in_names + 1 :])
    return Command(pool, label=" ".join(label.split()), words=reader.words, **options)


def find_name(typed: str, named: Mapping[str, T]) -> T:
    """A whole name, else any unambiguous beginning. Several names may stand for one thing."""
    wanted = squash(typed)
    keys = {name: squash(name) for name in named}
    bare = _unpunctuated(wanted)
    matches = (
        [name for name in named if name.casefold() == typed.casefold()]
        or [name for name, key in keys.items() if key == wanted]
        or [name for name, key in keys.items() if key.startswith(wanted)]
        or [name for name, key in keys.items() if bare and _unpunctuated(key).startswith(bare)]
    )
    if not matches:
        raise RuleError("unknown_trait", name=typed, nearest=_nearest(wanted, keys))
    if any(named[name] != named[matches[0]] for name in matches):
        raise RuleError("ambiguous_trait", name=typed, candidates=", ".join(matches))
    return named[matches[0]]


def squash(text: str) -> str:
    """What is left of a name when case, accents and spaces do not matter."""
    return _plain_letters(_composed(text)).replace(" ", "")


def _unpunctuated(key: str) -> str:
    """Without the marks that people leave out, as in "sailors knots" or "fast talk"."""
    return re.sub("[-'.]", "", key)


def _nearest(wanted: str, keys: Mapping[str, str]) -> str:
    # A mistyped beginning is far from the whole name, so beginnings are candidates too.
    spellings = {key[: len(wanted)]: name for name, key in keys.items()}
    spellings |= {key: name for name, key in keys.items()}
    close = get_close_matches(wanted, spellings, n=1, cutoff=0.5)
    return spellings[close[0]] if close else ""


def _composed(text: str) -> str:
    """Without the invisible marks that come with pasted or right-to-left text."""
    letters = unicodedata.normalize("NFKC", text.translate(_SPELLED_OUT))
    shown = (
        str(unicodedata.decimal(letter, letter))
        for letter in letters
        if unicodedata.category(letter) != "Cf" and not unicodedata.combining(letter)
    )
    return " ".join("".join(shown).split())


def _plain_letters(text: str) -> str:
    """Keeps the length, so that a match in the result can be quoted from the original."""
    return "".join(_unaccented(letter).casefold()[0] for letter in text).translate(_SAME_AS)


def _unaccented(letter: str) -> str:
    # A Korean syllable also comes apart, but into letters that all count.
    parts = unicodedata.normalize("NFD", letter)
    return parts[0] if all(map(unicodedata.combining, parts[1:])) else letter


class _Reader:
    def __init__(self, text: str, names: Iterable[str]) -> None:
        names = list(names)
        self.typed = _composed(text)
        self.plain = _plain_letters(self.typed)
        self.position = 0
        self.words: dict[str, str] = {}

        self.keys = {squash(name) for name in names if not name.isdigit()} - {""}
        self.keys_with_symbols = [key for key in self.keys if _SYMBOL.search(key)]
        # A space before a # sets a label apart, unless a name has one there too.
        self.has_spaced_hash = any(" #" in name for name in names)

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
                raise self.unexpected(has_target="target" in found)
            option, typed = _OPTIONS.get(word[1], "target"), self.typed[slice(*word.span(1))]
            if option in found:
                raise RuleError("repeated_word", word=typed)
            self.words[option], found[option] = typed, self.value_of(option)
            if found[option] is None:
                raise RuleError("word_needs_number", word=typed)
        return found

    def unexpected(self, *, has_target: bool) -> RuleError:
        """Text with a number may be another roller's target, which a label would hide."""
        text = self.typed[self.position :].partition("#")[0].strip()
        other = None if has_target else _OTHER_TARGET.fullmatch(_plain_letters(text))
        if other and other[2] == ">":
            return RuleError("above_or_at_least", number=int(other[3]), next=int(other[3]) + 1)
        if other and (other[2] or other[1] in ("s", "tn", "dc", "cd")):
            return RuleError("other_target", text=text, number=int(other[3]))
        return RuleError("unexpected_text", text=text)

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
        if name := self.known_name():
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

    def name(self) -> str | None:
        if name := self.known_name():
            return name
        match = self.take(_NAME)
        return self.typed[slice(*match.span(1))] if match else None

    def known_name(self) -> str | None:
        """The longest text from here that is one of the names, symbols and all."""
        start = self.position
        last = min(len(self.plain), start + 2 * max(map(len, self.keys), default=0))
        for end in range(last, start, -1):
            if self.is_name(self.plain[start:end], end):
                self.position = end
                return self.typed[start:end].strip()
        return None

    def is_name(self, text: str, end: int) -> bool:
        if text.endswith(" ") or (" #" in text and not self.has_spaced_hash):
            return False
        key = text.replace(" ", "")
        if key in self.keys:
            return key.endswith("#") or bool(_NAME_END.match(self.plain, end))
        # A beginning counts once it is a letter past the symbol, so "fast-1" still takes a die off.
        return bool(
            any(name.startswith(key) for name in self.keys_with_symbols)
            and key[-1].isalpha()
            and _SYMBOL.search(key)
            and _NAME_END.match(self.plain, end)
        )


def _small(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise RuleError("number_too_large", number=digits[:20])
    return int(digits)
