"""Sheets written as text: a forum post, a note, or a spreadsheet set out like a card."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from characters.abilities import read_abilities
from characters.importing import values, vocabulary
from characters.importing.builder import REQUIRED, SheetBuilder
from characters.importing.forum_lines import Line, split_lines
from characters.importing.headers import DETAILS_OF
from characters.importing.ratings import find_ratings
from characters.importing.reading import Reading, excerpt
from characters.importing.vocabulary import KINDS, field_named, label_key
from characters.sheet import POINTS, STATES, STATS

LONGEST_TRAIT_WORDS = 4
SUBHEADINGS = {"fisicos", "sociales", "mentales", "physical", "social", "mental"}
NOTHING = {"", "ninguna", "ninguno", "none", "na"}
BELONGINGS = {"equipo", "equipment", "inventario", "inventory", "gear", "posesiones"}
TITLE = re.compile(
    r"^(?:ficha|hoja|character sheet)(?: de(?:l)? personaje)?(?: de | of | for |\W*$|\W+)", re.I
)
ONE_VALUE_FIELDS = ("gang", "karma", "conviction", "keywords", *STATES)
CARD_NUMBERS = ("base", "cost", "ducats")
SHORTEST_RULE_WORDS = 3
MILLIMETRES = re.compile(r"(?<=[0-9]) ?mm\b", re.I)
PRICE = re.compile(r"(?:\bcoste?:? *)?\b([0-9]+) duca(?:ts|dos)\b(?!:? *[0-9])", re.I)
ABILITIES_LABEL = re.compile(r"^(?:weapon abilities|abilities|habilidades(?: del arma)?)\b:?", re.I)


@dataclass(slots=True)
class Block:
    """The lines of one character."""

    name: str
    number: int
    lines: list[Line] = field(default_factory=list)


def read_forum(lines: Iterable[tuple[int, str]], reading: Reading, title: str = "") -> None:
    for block in _blocks(split_lines(lines), reading, title):
        _BlockReader(block, reading, title).read()


def _place(number: int, title: str) -> str:
    place = _("Line %(line)s") % {"line": number}
    return f"{title} · {place}" if title else place


def _blocks(lines: list[Line], reading: Reading, title: str) -> Iterator[Block]:
    if not any(line.field == "name" and line.value for line in lines):
        yield from _unlabelled_blocks(lines)
        return
    block: Block | None = None
    before: list[Line] = []
    for line in lines:
        if line.field == "name" and line.value:
            if block:
                yield block
            # Fields that come before the first name belong to that character.
            block = Block(line.value, line.number, before)
            before = []
        elif block:
            block.lines.append(line)
        elif line.field or before:
            before.append(line)
        else:
            reading.ignore(_place(line.number, title), excerpt(line.text))
    if block:
        yield block


def _unlabelled_blocks(lines: list[Line]) -> Iterator[Block]:
    """With no `Name:` line, a name is the bare line above a character's first figures."""
    block: Block | None = None
    seen: set[str] = set()
    candidate: tuple[Line, int] | None = None
    pending: list[Line] = []
    for line in lines:
        keys = _known_figures(line)
        if not keys and not line.field and not vocabulary.kind_named(line.label):
            is_name = not line.value and TITLE.sub("", line.text) and len(line.text.split()) <= 8
            if is_name and (candidate is None or line.after_gap) and (not block or line.after_gap):
                candidate = line, len(pending)
        elif keys and (block is None or keys & seen):
            name, start = (TITLE.sub("", candidate[0].text), candidate[1]) if candidate else ("", 0)
            if block:
                block.lines += pending[:start]
                yield block
            block = Block(name, (candidate[0] if candidate else line).number)
            pending = pending[start + bool(candidate) :]
            seen = set()
        pending.append(line)
        if keys and block:
            block.lines += pending
            seen, pending, candidate = seen | keys, [], None
    if block:
        block.lines += pending
        yield block


def _known_figures(line: Line) -> set[str]:
    if line.field in ("karma", "conviction_text") and line.value:
        return {line.field}
    text = line.value if vocabulary.kind_named(line.label) else line.text
    return {
        label_key(rated.label)
        for rated in find_ratings(text)[0]
        if field_named(rated.label) in REQUIRED or vocabulary.is_common_attribute(rated.label)
    }


class _BlockReader:
    def __init__(self, block: Block, reading: Reading, title: str) -> None:
        self.block, self.reading, self.title = block, reading, title
        labels = [rated.label for line in block.lines for rated in find_ratings(line.text)[0]]
        labels += [line.label for line in block.lines if line.field == "conviction_text"]
        self.is_carnevale = vocabulary.looks_like_carnevale(labels)
        self.sheet = SheetBuilder(
            reading,
            ruleset="carnevale" if self.is_carnevale else "narrative",
            name=block.name,
            where=_place(block.number, title),
        )
        self.section: str | None = None
        self.where = ""

    def read(self) -> None:
        for line in self.block.lines:
            self.where = _place(line.number, self.title)
            if not (self._read_labelled(line) or self._read_in_section(line)):
                self.reading.ignore(self.where, excerpt(line.text))
        if self.sheet.fields.keys() <= {"name", "notes"} and not self.sheet.lines:
            self.sheet.refuse(self.sheet.where, _("No stats or traits follow this name."))
        self.sheet.finish()

    def _read_labelled(self, line: Line) -> bool:
        """A line that starts with a field's name or opens a section."""
        kind = None if self.is_carnevale else vocabulary.kind_named(line.label)
        if line.field == "ruleset":
            return vocabulary.ruleset_named(line.value) == self.sheet.ruleset
        if line.field in ONE_VALUE_FIELDS and self.sheet.takes(line.field) and line.value:
            self.sheet.set(line.field, line.value, self.where)
        elif line.field == "conviction_text" and not self.is_carnevale:
            self.sheet.set("conviction", values.split_conviction(line.label)[1], self.where)
            self.sheet.set_conviction(line.value, self.where)
            if "conviction_text" not in self.sheet.fields:
                self.section = line.field
        elif line.field == "rule" and self.is_carnevale and line.value:
            name, _colon, text = line.value.partition(":")
            self.sheet.add_rule(name, text, self.where)
        elif label_key(line.label) in BELONGINGS:
            self.section = "notes"
            self.sheet.set("notes", line.text, self.where)
        elif self._is_rated_trait(line):
            return False
        elif kind or line.field == "notes" or self._opens_carnevale_list(line):
            self.section = kind or line.field
            if label_key(line.value) not in NOTHING:
                return self._read_in_section(Line(line.number, line.value, label=line.value))
        else:
            return False
        return True

    def _is_rated_trait(self, line: Line) -> bool:
        """`History: 3` is a skill, where `History: born in…` is a note."""
        found, rest = find_ratings(line.text)
        return (
            self.section in KINDS and len(found) == 1 and found[0].label == line.label and not rest
        )

    def _opens_carnevale_list(self, line: Line) -> bool:
        return self.is_carnevale and line.field in ("abilities", "weapon", "spell")

    def _read_in_section(self, line: Line) -> bool:
        if self.is_carnevale and self._read_carnevale(line):
            return True
        if self.section == "conviction_text":
            self.section = None
            self.sheet.set_conviction(line.text, self.where)
        elif self.section == "abilities" and _is_special_rule(line):
            self.sheet.add_rule(line.label, line.value, self.where)
        elif self.section in ("notes", "abilities"):
            self.sheet.set(self.section, line.text, self.where)
        else:
            return not self.is_carnevale and self._read_traits(line)
        return True

    def _read_carnevale(self, line: Line) -> bool:
        found, _rest = find_ratings(PRICE.sub(r"Ducats \1", MILLIMETRES.sub("", line.text)))
        if not found:
            if self.section in ("weapon", "spell") and not line.is_heading:
                self.sheet.flag(self.where, _no_figures(line.text))
                return True
            return False
        if self._read_weapon_or_spell(line):
            return True
        named = {field_named(rated.label) for rated in found}
        if named.isdisjoint((*STATS, *POINTS)) and not named <= set(CARD_NUMBERS):
            return False
        for label, value, _kind in found:
            name = field_named(label)
            if name and self.sheet.takes(name):
                self.sheet.set(name, value, self.where)
            else:
                self.reading.ignore(self.where, excerpt(f"{label} {value}"))
        return True

    def _read_weapon_or_spell(self, line: Line) -> bool:
        """`Boathook (Range 2", Damage +1)`: a name, then at least one labelled detail."""
        for kind, add in (("weapon", self.sheet.add_weapon), ("spell", self.sheet.add_spell)):
            words = [
                (word, detail)
                for word in re.finditer(r"([^\W\d]+)\.?[ :=]*(?=[-+−–—0-9])", line.text[:500])
                if (detail := field_named(word[1])) in DETAILS_OF[kind]
            ]
            if words and (self.section == kind or len(words) > 1):
                details = {}
                for word, detail in words:
                    value = re.match(r"[^\s;|)]*", line.text[word.end() :])
                    details[detail or ""] = value[0].rstrip(",.:") if value else ""
                if kind == "spell":
                    tail = line.text[words[-1][0].end() :].partition(" ")[2].strip(" \t:-–—)")
                    details["effect"] = re.sub(r"(?i)^(?:effect|efecto):", "", tail)
                elif abilities := _after_figures(line.text[words[-1][0].end() :]):
                    details["weapon_abilities"] = abilities
                add(line.text[: words[0][0].start()].strip(" \t:,(-–—"), details, self.where)
                return True
        first = find_ratings(PRICE.sub(r"Ducats \1", line.text))[0][:1]
        if self.section in ("weapon", "spell") and not (first and field_named(first[0].label)):
            self.sheet.flag(self.where, _no_figures(line.text))
            return True
        return False

    def _read_traits(self, line: Line) -> bool:
        is_subheading = label_key(line.label) in SUBHEADINGS
        found, rest = find_ratings(line.value if is_subheading else line.text)
        if not found:
            return is_subheading or self._read_unrated(line)
        if self.section == "unknown" or vocabulary.is_personal_detail(found[0].label):
            return False
        is_prose = any(_is_prose(values.split_kind(rated.label)[0]) for rated in found)
        if self.section is None and (is_prose or rest or len(found[0].value) > 3 > len(found)):
            if not vocabulary.is_common_attribute(found[0].label):
                return False
        elif is_prose:
            return False
        for label, rating, marked in found:
            name, named = values.split_kind(label)
            if field_named(name) == "karma":
                self.sheet.set("karma", rating, self.where)
            else:
                self.sheet.add_trait(name, marked or named or self.section, rating, self.where)
        if rest:
            self.reading.ignore(self.where, excerpt(rest))
        return True

    def _read_unrated(self, line: Line) -> bool:
        is_attribute = vocabulary.is_common_attribute(line.label)
        if line.is_heading and not is_attribute:
            # A heading before any list of traits is a title. A later one ends the list.
            self.section = self.section and "unknown"
            return False
        is_short = len(line.text.split()) <= LONGEST_TRAIT_WORDS
        if is_attribute or (self.section in KINDS and is_short and not line.after_gap):
            self.sheet.add_trait(line.label, self.section, line.value, self.where)
            return True
        return False


def _after_figures(text: str) -> str:
    """The abilities in `+1, Two-Handed, Reload (1))`, which starts at a weapon's last number."""
    rest = re.sub(r"^[^\s;|),]*[\s;|),.:–—-]*", "", text)
    rest = ABILITIES_LABEL.sub("", rest).strip()
    if rest.startswith(("(", "[")):
        return rest[1:].removesuffix("]" if rest[0] == "[" else ")")
    return rest.removesuffix(")") if rest.count(")") > rest.count("(") else rest


def _is_special_rule(line: Line) -> bool:
    """`Tide Caller: moves through water freely`, as opposed to `Parry: 2` or a list."""
    label, value = (read_abilities(text[:1000]).entries for text in (line.label, line.value))
    return (
        len(label) == 1
        and not any(entry.key for entry in (*label, *value))
        and len(line.label.split()) <= 2 * LONGEST_TRAIT_WORDS
        and len(line.value.split()) >= SHORTEST_RULE_WORDS
    )


def _is_prose(label: str) -> bool:
    return len(label.split()) > LONGEST_TRAIT_WORDS or ":" in label


def _no_figures(text: str) -> str:
    return _("“%(text)s” is left out. Label its numbers, as in “Range 2, Damage +1”.") % {
        "text": excerpt(text)
    }
