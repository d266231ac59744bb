"""The calculator's forms, one for each kind of roll. Their fields are named as in the API."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms.base import NumberField
from characters.sheet import RATING, STARTING_POINTS, WEAPON_MODIFIER
from rolls.engine import carnevale, narrative
from rolls.engine.carnevale import Kind
from rolls.engine.extended import Goal
from rolls.engine.house_rules import HouseRules
from rolls.engine.odds import CarnevaleQuestion, Pool
from rolls.engine.odds.extended import MAX_ROLLS_LEFT

CARNEVALE_DICE = (0, carnevale.MAX_DICE)


def number(label: Any, limits: Sequence[int], default: int) -> NumberField:
    return NumberField(limits[0], limits[-1], default=default, label=label)


def tick(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class CalculatorForm(forms.Form):
    def __init__(self, query: Mapping[str, Any]) -> None:
        """What the address leaves out keeps its default, so that a short link works."""
        data = {name: query.get(name, field.initial) for name, field in self.base_fields.items()}
        super().__init__(data)


class NarrativeForm(CalculatorForm):
    dice = number(_("Dice"), (narrative.MIN_DICE, narrative.MAX_DICE), 5)
    difficulty = number(_("Difficulty"), narrative.DIFFICULTIES, narrative.DEFAULT_DIFFICULTY)
    specialty = number(_("Specialty"), RATING, 0)
    needed = number(_("Successes needed"), (1, narrative.MAX_NEEDED), 1)
    max_rolls = NumberField(
        1,
        MAX_ROLLS_LEFT,
        default=1,
        label=_("Rolls allowed"),
        help_text=_("More than 1 makes it an extended action."),
    )
    primary = tick(_("Primary skill: a 10 counts twice"))
    ends_on_botch = tick(_("A botch ends an extended action"))
    must_exceed = tick(_("House rule: a die must beat the difficulty"))

    @property
    def goal(self) -> Goal | None:
        """With more than one roll allowed, the successes needed belong to an extended action."""
        data = self.cleaned_data
        if data["max_rolls"] == 1:
            return None
        return Goal(data["needed"], data["max_rolls"], data["ends_on_botch"])

    @property
    def terms(self) -> narrative.Terms:
        data = self.cleaned_data
        return narrative.Terms(
            data["difficulty"],
            data["primary"],
            data["specialty"],
            needed=1 if self.goal else data["needed"],
            rules=HouseRules(must_exceed=data["must_exceed"]),
        )


class BasicForm(CalculatorForm):
    kind = Kind.BASIC

    dice = number(_("Dice"), CARNEVALE_DICE, 4)
    target = number(_("Target number"), carnevale.TARGETS, carnevale.DEFAULT_TARGET)
    rerolls = number(_("Re-rolls"), CARNEVALE_DICE, 0)

    @property
    def pool(self) -> Pool:
        data = self.cleaned_data
        return Pool(data["dice"], data["target"], data["rerolls"])

    @property
    def question(self) -> CarnevaleQuestion:
        return CarnevaleQuestion(self.kind, self.pool)


class MagicForm(BasicForm):
    kind = Kind.MAGIC


class OpposedForm(BasicForm):
    kind = Kind.OPPOSED

    against_dice = number(_("Opponent's dice"), CARNEVALE_DICE, 4)
    removes_dice = tick(_("House rule: the defender's Aces remove dice"))

    @property
    def question(self) -> CarnevaleQuestion:
        data = self.cleaned_data
        rules = HouseRules(opposed="dice" if data["removes_dice"] else "aces")
        defender = Pool(data["against_dice"], data["target"])
        return CarnevaleQuestion(self.kind, self.pool, defender, rules=rules)


class AttackForm(BasicForm):
    kind = Kind.ATTACK

    target = number(_("Target number"), carnevale.TARGETS, 4)
    weapon_damage = number(_("Weapon's Damage"), WEAPON_MODIFIER, 0)
    protection_dice = number(_("Protection dice"), CARNEVALE_DICE, 3)

    @property
    def question(self) -> CarnevaleQuestion:
        data = self.cleaned_data
        armour = Pool(data["protection_dice"])
        return CarnevaleQuestion(self.kind, self.pool, armour, weapon_damage=data["weapon_damage"])


class ProtectionForm(BasicForm):
    kind = Kind.PROTECTION

    damage = number(_("Damage"), (1, STARTING_POINTS[1]), 3)

    @property
    def question(self) -> CarnevaleQuestion:
        return CarnevaleQuestion(self.kind, self.pool, damage=self.cleaned_data["damage"])


CARNEVALE_FORMS: dict[str, type[BasicForm]] = {
    form.kind: form for form in (BasicForm, OpposedForm, AttackForm, MagicForm, ProtectionForm)
}
