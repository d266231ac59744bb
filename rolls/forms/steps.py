"""The forms of a Carnevale exchange's prompts."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms.base import Chips, LineField
from characters.sheet import NAME_LENGTH
from rolls.engine.carnevale import DEFAULT_TARGET
from rolls.engine.exchange.state import Need
from rolls.forms.base import FacesField
from rolls.forms.carnevale import DeclarationForm, NumbersField, target_field


class DeclareForm(DeclarationForm):
    target = target_field(initial=DEFAULT_TARGET)


class FacesForm(forms.Form):
    faces = FacesField()


class RerollForm(forms.Form):
    positions = NumbersField()


class OpportunityForm(DeclarationForm):
    weapon = LineField(NAME_LENGTH, label=_("Weapon"), widget=Chips)


FORMS: dict[Need, type[forms.Form]] = {
    Need.DECLARE: DeclareForm,
    Need.THROW: FacesForm,
    Need.REROLL: RerollForm,
    Need.RETHROW: FacesForm,
    Need.OPPORTUNITY: OpportunityForm,
}
