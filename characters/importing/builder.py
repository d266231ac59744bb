"""Turn the raw values that any reader finds into a checked sheet, or into problems.

A bad or missing number refuses the character. A bad weapon, spell or trait is left out, and the
character is offered with that problem beside it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.validators import validate_no_markup
from characters.abilities import (
    Abilities,
    as_printed,
    problem_with,
    read_abilities,
    stored_abilities,
    weapon_abilities,
)
from characters.checks import BOUNDS, LENGTHS, bounds_of
from characters.importing import values, vocabulary
from characters.importing.reading import Draft, Reading, Remark, excerpt
from characters.importing.values import BadValue
from characters.importing.vocabulary import WEAPON_NUMBERS, word_for
from characters.models import TraitKind
from characters.older_cards import fields_in, weapon_abilities_in
from characters.sheet import (
    EXPERTISE,
    MAX_LINES,
    POINTS,
    STATS,
    RuleLine,
    Sheet,
    SpellLine,
    TraitLine,
    WeaponLine,
    split_keywords,
)
from characters.snapshot import FIELDS

REQUIRED = (*STATS, "actions", "life")
MAX_REMARKS_EACH = 20


class SheetBuilder:
    def __init__(self, reading: Reading, *, ruleset: str, name: str, where: str) -> None:
        reading.count_character()
        self.reading = reading
        self.ruleset = ruleset
        self.name = values.one_line(name)
        self.where = where
        self.fields: dict[str, Any] = {}
        self.lines: dict[str, list[Any]] = {}
        self.unreadable: set[str] = set()
        self.unsorted_skills: list[str] = []
        self.problems: list[Remark] = []
        self.remarks: list[str] = []
        self.gives_weapon_abilities = False
        self.refused = False
        if self.name:
            self.set("name", name, where)
        else:
            self.refuse(where, _("This character has no name."))

    def flag(self, where: str, message: str) -> None:
        self.problems.append(Remark(self._place(where), message))

    def refuse(self, where: str, message: str) -> None:
        self.refused = True
        self.flag(where, message)

    def takes(self, field: str | None) -> bool:
        return field == "off_stage" or _on_sheet(field or "") in FIELDS[self.ruleset]

    def set(self, field: str, raw: str, where: str) -> None:
        """Take one value. Notes and lists add up; any other must agree with an earlier one."""
        field = _on_sheet(field)
        if not raw.strip() or (field == "base" and values.is_dash(raw.strip())):
            return
        if field in POINTS and (pair := values.out_of(raw.strip())):
            self.set(f"{field}_left", str(pair[0]), where)
            raw = str(pair[1])
        try:
            self.fields[field] = self._merged(field, raw)
        except BadValue as error:
            if field in ("base", "cost", "keywords"):
                self._report(where, _("%(problem)s It is left out.") % {"problem": error})
            elif field not in self.unreadable:
                self.refuse(where, str(error))
            self.unreadable.add(field)

    def set_conviction(self, raw: str, where: str) -> None:
        """Take a sentence that may end with its points."""
        sentence, points = values.split_conviction(raw.strip())
        self.set("conviction_text", sentence, where)
        self.set("conviction", points, where)

    def add_weapon(self, name: str, cells: Mapping[str, str], where: str) -> None:
        with self._line("weapons", name, where) as weapons:
            numbers = {key: _number(key, cells[key]) for key in WEAPON_NUMBERS if cells.get(key)}
            text = _checked_text("abilities", values.paragraphs(cells.get("weapon_abilities", "")))
            weapons.append(WeaponLine(_line_name(name), abilities=text, **numbers))
            self.gives_weapon_abilities |= "weapon_abilities" in cells

    def add_rule(self, name: str, text: str, where: str) -> None:
        with self._line("rules", name, where) as rules:
            rule = RuleLine(_line_name(name), _checked_text("text", values.paragraphs(text)))
            rules.append(rule)

    def add_spell(self, name: str, cells: Mapping[str, str], where: str) -> None:
        with self._line("spells", name, where) as spells:
            cost, difficulty = (
                _number(key, cells.get(key, ""), "spells") for key in ("cost", "difficulty")
            )
            effect = values.paragraphs(cells.get("effect", ""))
            _checked_text("effect", effect)
            spells.append(SpellLine(_line_name(name), cost, difficulty, effect))

    def add_trait(self, name: str, kind: str | None, rating: str, where: str) -> None:
        """`kind` is one of `vocabulary.KINDS`, or None if the file does not tell."""
        with self._line("traits", name, where) as traits:
            if kind is None and vocabulary.is_common_attribute(name):
                kind = "attribute"
            told = kind if kind in TraitKind.values else None
            trait = TraitLine(_line_name(name), told or "secondary", _number("rating", rating))
            if any((trait.name, trait.kind) == (other.name, other.kind) for other in traits):
                raise BadValue(_("It is on the sheet twice."))
            traits.append(trait)
            if told is None:
                self.unsorted_skills.append(trait.name)

    def finish(self) -> None:
        if self.ruleset == "carnevale":
            self._check_points()
            self._read_older_notes()
            self._read_abilities()
        if self.fields.get("conviction_text") and not self._mentions("conviction"):
            self.flag(self.where, _("The file does not say how many points the conviction has."))
        if self.unsorted_skills:
            self.flag(
                self.where,
                _("The file does not say what kind these are, so they are secondary: %(names)s.")
                % {"names": ", ".join(self.unsorted_skills)},
            )
        for problem in self.problems:
            self.reading.report(problem.where, problem.message)
        if not self.refused:
            fields = dict(self.fields)
            fields.update((key, tuple(lines)) for key, lines in self.lines.items())
            if "keywords" in fields:
                fields["keywords"] = tuple(fields["keywords"])
            draft = Draft(
                Sheet(ruleset=self.ruleset, **fields),
                frozenset(fields),
                tuple(self.problems[:MAX_REMARKS_EACH]),
                tuple(dict.fromkeys(self.remarks))[:MAX_REMARKS_EACH],
                self.gives_weapon_abilities,
            )
            self.reading.drafts.append(draft)

    def _mentions(self, field: str) -> bool:
        return field in self.fields or field in self.unreadable

    def _merged(self, field: str, raw: str) -> str | int | list[str]:
        earlier = self.fields.get(field)
        if field == "keywords":
            text = ", ".join((*(earlier or ()), _checked_text(field, values.paragraphs(raw))))
            keywords = split_keywords(text)
            _checked_text(field, ", ".join(keywords))
            return keywords
        value: str | int
        if field in BOUNDS:
            value = _number(field, raw)
        elif field == "off_stage":
            value = values.whole_number(raw, field=field, label=word_for(field), limits=(0, 1)) == 1
        elif field in ("name", "gang"):
            value = _checked_text(field, values.one_line(raw))
        else:
            value = values.paragraphs(raw if field == "notes" else raw.replace("\u00a0", " "))
            if field != "conviction_text" and earlier and earlier != value:
                joint = "\n" if field == "notes" else ", "
                value, earlier = joint.join(filter(None, (earlier, value))), None
            _checked_text(field, value)
        if earlier not in (None, "", value):
            raise BadValue(
                _("%(field)s is given twice, as “%(first)s” and as “%(second)s”.")
                % {"field": word_for(field), "first": earlier, "second": value}
            )
        return value

    @contextmanager
    def _line(self, group: str, name: str, where: str) -> Iterator[list[Any]]:
        lines = self.lines.setdefault(group, [])
        try:
            yield lines
        except BadValue as error:
            self.flag(
                where,
                _("“%(name)s” is left out. %(reason)s") % {"name": excerpt(name), "reason": error},
            )
        if len(lines) > MAX_LINES:
            lines.clear()
            self.refuse(
                where,
                _("A sheet holds at most %(limit)s each of weapons, spells, rules and traits.")
                % {"limit": MAX_LINES},
            )

    def _check_points(self) -> None:
        absent = [key for key in (*STATS, *POINTS) if not self._mentions(key)]
        names = {"fields": ", ".join(map(word_for, absent))}
        if set(absent) & set(REQUIRED):
            self.refuse(self.where, _("Missing: %(fields)s. Write 0 or - for none.") % names)
        elif absent:
            # Printed cards leave out the Will or Command of a character who has none.
            self.flag(
                self.where,
                _("Missing: %(fields)s. Import this character only if it has none.") % names,
            )
        for points in POINTS:
            left = self.fields.get(f"{points}_left", 0)
            if points in self.fields and left > self.fields[points]:
                self.refuse(
                    self.where,
                    _("%(field)s is %(value)s, more than the starting %(start)s.")
                    % {
                        "field": word_for(f"{points}_left"),
                        "value": left,
                        "start": self.fields[points],
                    },
                )

    def _read_older_notes(self) -> None:
        """Destino 1.0.0 kept in the notes what its files have no column for."""
        notes = self.fields.get("notes", "")
        if "base" not in self.fields:
            self.fields = fields_in(f"{notes}\n{self.fields.get('abilities', '')}") | self.fields
        weapons = self.lines.get("weapons", [])
        if weapons and not self.gives_weapon_abilities:
            texts = weapon_abilities_in(notes, [weapon.name for weapon in weapons])
            weapons[:] = (replace(w, abilities=t) for w, t in zip(weapons, texts, strict=True))

    def _read_abilities(self) -> None:
        weapons = self.lines.get("weapons", [])
        if (text := self.fields.get("abilities")) is not None:
            self._remark_on(read_abilities(text))
            self.fields = dict.fromkeys(EXPERTISE, 0) | self.fields | stored_abilities(text)
            try:
                _checked_text("abilities", self.fields["abilities"])
            except BadValue as error:
                self.refuse(self.where, str(error))
        for place, weapon in enumerate(weapons):
            self._remark_on(weapon_abilities(weapon))
            weapons[place] = replace(weapon, abilities=as_printed(weapon.abilities, on_weapon=True))

    def _remark_on(self, abilities: Abilities) -> None:
        for entry in abilities.loose:
            words = {"written": entry.written, "ability": entry.printed}
            self.remarks.append(_("“%(written)s” is read as %(ability)s.") % words)
        for entry in abilities.problems[:MAX_REMARKS_EACH]:
            message = _("%(problem)s It is kept as a reminder.")
            self._report(self.where, message % {"problem": problem_with(entry)})

    def _report(self, where: str, message: str) -> None:
        """A problem that leaves the character fit to import."""
        self.remarks.append(message)
        self.reading.report(self._place(where), message)

    def _place(self, where: str) -> str:
        return " · ".join(filter(None, (where, excerpt(self.name))))


def _on_sheet(field: str) -> str:
    """Files say Ducats for a character's cost, since their Cost is a spell's."""
    return "cost" if field == "ducats" else field


def _number(field: str, raw: str, group: str = "") -> int:
    if not raw.strip():
        raise BadValue(_("%(field)s is missing.") % {"field": word_for(field)})
    return values.whole_number(
        raw, field=field, label=word_for(field), limits=bounds_of(field, group)
    )


def _line_name(raw: str) -> str:
    if not (name := values.one_line(raw)):
        raise BadValue(_("%(field)s is missing.") % {"field": word_for("name")})
    return _checked_text("name", name)


def _checked_text(field: str, text: str) -> str:
    if field in ("name", "gang"):
        try:
            validate_no_markup(text)
        except ValidationError as error:
            raise BadValue(error.messages[0]) from error
    if len(text) > (limit := LENGTHS[field]):
        raise BadValue(
            _("%(field)s is too long: the limit is %(limit)s letters.")
            % {"field": word_for("rule_text" if field == "text" else field), "limit": limit}
        )
    return text
