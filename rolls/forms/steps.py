"""The forms of a Carnevale exchange's prompts."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms.base import Chips, LineField
from characters.sheet import NAME_LENGTH
from rolls.engine.carnevale import DEFAULT_TARGET, Kind
from rolls.engine.exchange.state import Exchange, Need
from rolls.forms.base import FacesField
from rolls.forms.carnevale import DeclarationForm, NumbersField, target_field
from rolls.forms.overrides import OverridesForm
from rolls.plans.fighters import Overrides


class DeclareForm(DeclarationForm, OverridesForm):
    """For Protection, and for opposing a roll."""

    target = target_field(initial=DEFAULT_TARGET)

    def restated(self, character_id: int | None) -> Overrides | None:
        """None leaves the abilities as the active player stated them."""
        is_stated = "grant" in self.data or "off" in self.data
        return self.overrides(character_id) if is_stated else None


class FearForm(DeclarationForm):
    pass


class DispelForm(DeclarationForm):
    pass


class FacesForm(forms.Form):
    """Every face, or else a count. The engine says which numbers fit the roll."""

    faces = FacesField()
    destiny = forms.IntegerField(required=False, widget=Chips)
    aces = forms.IntegerField(required=False, widget=Chips)


class RerollForm(forms.Form):
    positions = NumbersField()


class ParryForm(forms.Form):
    positions = NumbersField()


class OpportunityForm(DeclarationForm, OverridesForm):
    weapon = LineField(NAME_LENGTH, label=_("Weapon"), widget=Chips)
    outnumbered = forms.BooleanField(required=False)


def form_for(state: Exchange, need: Need) -> type[forms.Form]:
    if need is Need.DECLARE and state.has_fear_roll:
        return FearForm
    if need is Need.DECLARE:
        return DispelForm if state.kind is Kind.MAGIC else DeclareForm
    choices = {Need.REROLL: RerollForm, Need.PARRY: ParryForm, Need.OPPORTUNITY: OpportunityForm}
    return choices.get(need, FacesForm)
