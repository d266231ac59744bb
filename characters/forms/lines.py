"""The weapons, spells and traits of a sheet's form: one small form for each row."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.forms.base import LineField, NumberField, ParagraphsField
from campaigns.validators import validate_no_markup
from characters.checks import BOUNDS, LENGTHS
from characters.models import TraitKind
from characters.models.history import label_of
from characters.sheet import MAX_LINES
from characters.snapshot import COLUMNS, Lines, Values

BLANK_LINES: dict[str, Values] = {
    "weapons": {"name": "", "range": 0, "evasion": 0, "damage": 0, "penetration": 0},
    "spells": {"name": "", "cost": 1, "difficulty": 7, "effect": ""},
    "traits": {"name": "", "kind": TraitKind.SECONDARY, "rating": 1},
}
KEY = re.compile(r"-?[1-9][0-9]{0,17}")


class SheetNumberField(NumberField):
    """An emptied box is asked about: as 0 it would wound a character or wipe a rating."""

    def to_python(self, value: Any) -> int | None:
        if value == "":
            raise forms.ValidationError(_("Type a number, or 0 for none."), code="required")
        return super().to_python(value)


def field_for(name: str, group: str = "") -> forms.Field:
    """The form field for a value of a sheet, or for a column of one of its lines."""
    label = label_of(name, group)
    if name == "kind":
        return forms.ChoiceField(label=label, choices=TraitKind.choices)
    if name in BOUNDS:
        # A weapon has four numbers in a row, and a phone's number pad has no minus sign.
        widget = forms.NumberInput if group == "weapons" else None
        return SheetNumberField(*BOUNDS[name], label=label, widget=widget)
    if name in ("name", "gang"):
        return LineField(
            LENGTHS[name], label=label, required=name == "name", validators=[validate_no_markup]
        )
    rows = 4 if name.endswith("notes") else 2
    return ParagraphsField(max_length=LENGTHS[name], label=label, required=False, rows=rows)


class LineForm(forms.Form):
    def __init__(self, group: str, key: Any, initial: Values, data: QueryDict | None) -> None:
        super().__init__(
            data,
            prefix=f"{group}-{key}",
            initial=initial,
            empty_permitted=not initial["name"],  # A new row that nobody touched is dropped.
            use_required_attribute=False,
        )
        self.key = key
        self.fields = {column: field_for(column, group) for column in COLUMNS[group]}


class LineGroup:
    """The page posts each row's key under the group's name, in the order that they stand."""

    def __init__(self, name: str, lines: Lines, data: QueryDict | None) -> None:
        self.name = name
        self.label = label_of(name)
        self.blank = LineForm(name, "__key__", BLANK_LINES[name], None)
        keys = list(lines)
        if data is not None:
            keys = [int(key) for key in dict.fromkeys(data.getlist(name)) if KEY.fullmatch(key)]
        # Rows past the limit are kept, so that the service refuses them and nothing typed is lost.
        self.rows = [
            LineForm(name, key, lines[key] if key in lines else BLANK_LINES[name], data)
            for key in keys[: 2 * MAX_LINES]
        ]

    def is_valid(self) -> bool:
        return all(row.is_valid() for row in self.rows)

    def lines(self) -> Lines:
        return {row.key: row.cleaned_data for row in self.rows if row.cleaned_data}
