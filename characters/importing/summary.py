"""A sheet in a few labelled lines, to check against the file that it came from."""

from django.utils.translation import gettext as _

from characters.importing.reading import excerpt
from characters.importing.vocabulary import WEAPON_NUMBERS, word_for
from characters.sheet import EXPERTISE, POINTS, STATS, Sheet


def summarise(sheet: Sheet) -> list[tuple[str, str]]:
    lines = _carnevale(sheet) if sheet.ruleset == "carnevale" else _narrative(sheet)
    lines += [
        (word_for("karma"), str(sheet.karma or "")),
        (word_for("gang"), sheet.gang),
        (word_for("notes"), excerpt(sheet.notes)),
    ]
    return [(label, text) for label, text in lines if text]


def _carnevale(sheet: Sheet) -> list[tuple[str, str]]:
    expertise = [f"{word_for(key)} ({dice})" for key in EXPERTISE if (dice := getattr(sheet, key))]
    points = [f"{word_for(key)} {_points(sheet, key)}" for key in POINTS]
    return [
        (_("Stats"), _figures(sheet, STATS)),
        (_("Points"), " · ".join(points + [word_for("stunned")] * sheet.stunned)),
        *((weapon.name, _figures(weapon, WEAPON_NUMBERS)) for weapon in sheet.weapons),
        *((spell.name, _figures(spell, ("cost", "difficulty"))) for spell in sheet.spells),
        (word_for("abilities"), ", ".join(filter(None, (*expertise, sheet.abilities)))),
    ]


def _narrative(sheet: Sheet) -> list[tuple[str, str]]:
    kinds = {
        "attribute": _("Attributes"),
        "primary": _("Primary skills"),
        "secondary": _("Secondary skills"),
        "specialty": _("Specialties"),
    }
    conviction = f"{sheet.conviction_text} ({sheet.conviction})".strip()
    return [
        (word_for("conviction_text"), "" if conviction == "(0)" else conviction),
        *(
            (label, " · ".join(f"{t.name} {t.rating}" for t in sheet.traits if t.kind == kind))
            for kind, label in kinds.items()
        ),
    ]


def _figures(source: object, fields: tuple[str, ...]) -> str:
    return " · ".join(f"{word_for(field)}\u00a0{getattr(source, field)}" for field in fields)


def _points(sheet: Sheet, field: str) -> str:
    start, left = getattr(sheet, field), getattr(sheet, f"{field}_left")
    return str(start) if left in (None, start) else f"{left}/{start}"
