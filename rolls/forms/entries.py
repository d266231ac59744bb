"""The small forms behind the buttons of the roster, the log and a card's menu."""

from django import forms

from campaigns.forms.base import IdField, NumberField, ReasonField
from characters.services import points

KARMA_ACTIONS = {
    "grant": points.grant_karma,
    "spend": points.spend_karma,
    "clear": points.clear_karma,
}


class EntryForm(forms.Form):
    entry = IdField(required=True)


class VoidForm(forms.Form):
    prefix = "void"
    reason = ReasonField(required=True)


class PointsForm(forms.Form):
    field = forms.ChoiceField(choices=[(field, field) for field in points.ADJUSTABLE])
    by = NumberField(-99, 99)
    reason = ReasonField()


class KarmaForm(forms.Form):
    do = forms.ChoiceField(choices=[(name, name) for name in KARMA_ACTIONS])
    reason = ReasonField()
