"""Whether a sheet is within its limits. Every way of storing one asks here."""

import re

from django.utils.translation import gettext as _

from campaigns.errors import Refused
from campaigns.models.karma import MAX_KARMA
from characters import sheet
from characters.models import TraitKind
from characters.models.history import label_of
from characters.snapshot import Lines, Snapshot, Values

BOUNDS = sheet.NUMBER_LIMITS | {
    "karma": (0, MAX_KARMA),
    "rating": sheet.RATING,
    "range": sheet.WEAPON_RANGE,
    **dict.fromkeys(("evasion", "damage", "penetration"), sheet.WEAPON_MODIFIER),
    "difficulty": sheet.SPELL_DIFFICULTY,
}
LENGTHS = {
    **dict.fromkeys(("name", "gang"), sheet.NAME_LENGTH),
    **dict.fromkeys(("notes", "gm_notes", "abilities"), sheet.NOTES_LENGTH),
    "conviction_text": sheet.SENTENCE_LENGTH,
    "effect": sheet.EFFECT_LENGTH,
    "text": sheet.RULE_LENGTH,
    "keywords": sheet.KEYWORDS_LENGTH,
}
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def bounds_of(field: str, group: str = "") -> tuple[int, int]:
    """A spell's cost is in Will, and a character's in Ducats."""
    return sheet.SPELL_COST if (group, field) == ("spells", "cost") else BOUNDS[field]


def check_sheet(snapshot: Snapshot) -> None:
    values = snapshot.values
    for field in values:
        if problem := _problem(field, values):
            raise Refused(problem, field=field)
    for group, lines in snapshot.lines.items():
        if problem := _lines_problem(group, lines):
            raise Refused(problem, field=group)


def _lines_problem(group: str, lines: Lines) -> str | None:
    if len(lines) > sheet.MAX_LINES:
        message = _("A sheet holds at most %(limit)s each of weapons, spells, rules and traits.")
        return message % {"limit": sheet.MAX_LINES}
    traits = set()
    for line in lines.values():
        for column in line:
            if problem := _problem(column, line, group):
                where = label_of(group) if column == "name" else line["name"]
                return _("%(field)s: %(problem)s") % {"field": where, "problem": problem}
        if group == "traits":
            if (line["name"], line["kind"]) in traits:
                return _("“%(name)s” is on the sheet twice.") % line
            traits.add((line["name"], line["kind"]))
    return None


def _problem(field: str, values: Values, group: str = "") -> str | None:
    value, label = values[field], label_of(field, group)
    if field == "keywords":
        value = ", ".join(value)
    if field in BOUNDS:
        low, high = bounds_of(field, group)
        if field in sheet.POINTS_LEFT:
            high = values.get(field.removesuffix("_left"), high)  # C25: at most the starting value.
        if not low <= value <= high:
            message = _("%(field)s runs from %(low)d to %(high)d.")
            return message % {"field": label, "low": low, "high": high}
    elif field == "kind":
        if value not in TraitKind.values:
            return _("That is not a kind of trait.")
    elif field == "name" and not value.strip():
        return _("%(field)s is missing.") % {"field": label}
    elif len(value) > LENGTHS[field]:
        message = _("%(field)s is too long: the limit is %(limit)s letters.")
        return message % {"field": label, "limit": LENGTHS[field]}
    elif UNSTORABLE.search(value):
        return _("%(field)s holds a symbol that is not text.") % {"field": label}
    return None
