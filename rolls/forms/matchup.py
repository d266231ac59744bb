"""The calculator's form for an action by one described character on another."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaigns.forms.base import Chips, LineField, MultipleChips
from characters.abilities import Abilities, problem_with, read_abilities
from characters.sheet import (
    NUMBER_LIMITS,
    RATING,
    SENTENCE_LENGTH,
    USUAL_BASE,
    WEAPON_MODIFIER,
    Sheet,
    WeaponLine,
)
from rolls.engine.abilities.fight import Situation
from rolls.forms.odds import number, tick
from rolls.odds.matchup import COVER, Matchup, matchup
from rolls.reference.abilities import ACTIONS, SITUATIONS

LIFE = (1, NUMBER_LIMITS["life"][1])


class AbilitiesField(LineField):
    def __init__(self, label: Any, example: str, *, on_weapon: bool = False) -> None:
        self.example, self.on_weapon = example, on_weapon
        super().__init__(SENTENCE_LENGTH, label=label)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"placeholder": self.example, "spellcheck": "false"}

    def read(self, text: str) -> Abilities:
        return read_abilities(text, on_weapon=self.on_weapon)

    def clean(self, value: Any) -> str:
        text: str = super().clean(value)
        for entry in self.read(text).problems:
            if entry.fault == "out_of_range":
                raise forms.ValidationError(problem_with(entry))
        return text


class MatchupForm(forms.Form):
    kind = "matchup"

    action = forms.ChoiceField(
        label=pgettext_lazy("matchup", "Action"),
        widget=Chips,
        initial="combat",
        choices=[
            ("combat", pgettext_lazy("kind of roll", "Attack")),
            *((key, ACTIONS[key].name) for key in ("grapple", "drown")),
        ],
    )
    situation = forms.MultipleChoiceField(
        label=_("Situation"),
        widget=MultipleChips,
        required=False,
        choices=[*SITUATIONS.items(), (COVER, _("In cover"))],
    )

    attack = number(_("Attack"), RATING, 4)
    abilities = AbilitiesField(_("Abilities"), "Expert Offence (1), Fear (0)")
    damage = number(_("Weapon's Damage"), WEAPON_MODIFIER, 0)
    penetration = number(_("Penetration"), WEAPON_MODIFIER, 0)
    weapon_abilities = AbilitiesField(_("Weapon's abilities"), "Poisoned, Stun", on_weapon=True)
    evasion = number(_("Evasion"), WEAPON_MODIFIER, 0)
    unarmed = tick(_("Unarmed, in place of the weapon"))
    life = number(_("Life left"), LIFE, 12)
    base = number(_("Base (mm)"), NUMBER_LIMITS["base"], USUAL_BASE)
    stunned = tick(_("Stunned"))

    defender_dexterity = number(_("Dexterity"), RATING, 4)
    defender_protection = number(_("Protection"), RATING, 3)
    defender_attack = number(_("Attack"), RATING, 3)
    defender_mind = number(_("Mind"), RATING, 3)
    defender_life = number(_("Life left"), LIFE, 12)
    defender_abilities = AbilitiesField(_("Abilities"), "Parry (2), Brave")
    defender_base = number(_("Base (mm)"), NUMBER_LIMITS["base"], USUAL_BASE)
    defender_stunned = tick(_("Stunned"))

    removes_dice = tick(_("House rule: the defender's Aces remove dice"))

    COMBAT_ONLY = (
        *("situation", "damage", "penetration", "weapon_abilities", "evasion", "unarmed"),
        *("defender_dexterity", "defender_protection", "defender_mind"),
    )
    WRESTLING_ONLY = ("defender_attack", "removes_dice")
    # For each character: the fields in view, and those under a fold.
    ATTACKER = (
        ("attack", "damage", "penetration", "evasion", "abilities", "weapon_abilities"),
        ("life", "base", "stunned", "unarmed"),
    )
    DEFENDER = (
        (
            *("defender_dexterity", "defender_protection", "defender_attack"),
            *("defender_life", "defender_abilities"),
        ),
        ("defender_mind", "defender_base", "defender_stunned", "removes_dice"),
    )

    def __init__(self, query: QueryDict) -> None:
        """What the address leaves out keeps its default, so that a short link works."""
        data = {name: query.get(name, field.initial) for name, field in self.base_fields.items()}
        # The form always sends its action, so with one, no situation means that none was chosen.
        usual = [] if "action" in query else [Situation.CONTACT.value]
        super().__init__(data | {"situation": query.getlist("situation", usual)})

    @property
    def unread(self) -> list[str]:
        """The fields that this action ignores. They are hidden, and keep what was typed."""
        ignored = self.WRESTLING_ONLY if self.data["action"] == "combat" else self.COMBAT_ONLY
        return [name for name in ignored if name not in self.errors]

    def characters(self) -> Iterator[dict[str, Any]]:
        layout = ((gettext("Attacker"), self.ATTACKER), (gettext("Defender"), self.DEFENDER))
        for title, (shown, folded) in layout:
            more = [self[name] for name in folded]
            yield {
                "title": title,
                "shown": [self[name] for name in shown],
                "folded": more,
                "is_open": any(field.errors or _is_changed(field) for field in more),
            }

    def not_applied(self) -> list[str]:
        """What was typed among the abilities and changes nothing, such as an unknown name."""
        return [
            reminder
            for name, field in self.fields.items()
            if isinstance(field, AbilitiesField) and name not in self.unread
            for reminder in field.read(self.cleaned_data[name]).reminders
        ]

    def matchup(self) -> Matchup:
        data = self.cleaned_data
        figures = {name: data[name] for name in ("evasion", "damage", "penetration")}
        weapon = WeaponLine(gettext("Weapon"), abilities=data["weapon_abilities"], **figures)
        return matchup(
            self._sheet(gettext("Attacker"), "", "attack"),
            self._sheet(
                gettext("Defender"), "defender_", "attack", "dexterity", "protection", "mind"
            ),
            data["action"],
            None if data["unarmed"] else weapon,
            data["situation"],
            "dice" if data["removes_dice"] else "aces",
        )

    def _sheet(self, name: str, prefix: str, *stats: str) -> Sheet:
        fields = (*stats, "life", "base", "stunned", "abilities")
        return Sheet(name, "carnevale", **{key: self.cleaned_data[prefix + key] for key in fields})


def _is_changed(field: forms.BoundField) -> bool:
    return field.field.has_changed(field.initial, field.data)
