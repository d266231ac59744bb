"""The Carnevale roll form, and the fields that its prompts share with it."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.errors import Refused
from campaigns.forms.base import Chips, IdField, LineField, MultipleChips, NumberField
from characters import sheet
from characters.models import Character
from rolls.engine.carnevale import MAX_DICE, MAX_WILL, ROLLED_STATS, TARGETS, Kind
from rolls.engine.exchange.state import Declaration
from rolls.forms.base import FacesField, RollForm
from rolls.plans.carnevale import CarnevaleOrder
from rolls.plans.fighters import rating_of
from rolls.presenters.carnevale import stat_name

MAX_DAMAGE = 99
MAX_MODIFIER = 20
NO_TARGET = "none"
Choices = list[tuple[Any, Any]]


class NumbersField(forms.Field):
    """Several ticked numbers. Whether they may be used is for a service to say."""

    widget = MultipleChips
    MOST = 100

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: Any) -> tuple[int, ...]:
        if len(value or ()) > self.MOST:
            raise forms.ValidationError(_("That is too many to choose at once."))
        each = forms.IntegerField(min_value=0, max_value=2**63 - 1)
        return tuple(each.clean(number) for number in value or ())


class VictimField(IdField):
    """A character's id, or `NO_TARGET`."""

    def to_python(self, value: Any) -> int | None:
        return None if value == NO_TARGET else super().to_python(value)


def target_field(**kwargs: Any) -> NumberField:
    return NumberField(TARGETS[0], TARGETS[-1], default=None, label=_("Target number"), **kwargs)


def character_chips(characters: Sequence[Character]) -> Choices:
    """By gang, in the order given. A lone gang needs no heading."""
    gangs: Choices = [
        (gang or gettext("No gang"), [(each.pk, each.name) for each in members])
        for gang, members in groupby(characters, lambda character: character.gang)
    ]
    return gangs[0][1] if len(gangs) == 1 else gangs


class DeclarationForm(forms.Form):
    will = NumberField(0, MAX_WILL, label=_("Will for extra dice"))
    modifier = NumberField(-MAX_MODIFIER, MAX_MODIFIER, label=_("Modifier"))
    cover = forms.BooleanField(label=_("In cover: 1 more die"), required=False)
    rerolls = NumberField(0, MAX_DICE, label=_("Extra re-rolls"))
    reroll_source = LineField(sheet.NAME_LENGTH, label=_("Granted by"))
    reroll_destiny = forms.BooleanField(
        label=_("Re-rolls may include the Destiny die"), required=False
    )
    by_hand = forms.BooleanField(required=False)  # Sent by the "Real dice" button.

    def declaration(self) -> Declaration:
        return Declaration(
            **{name: self.cleaned_data[name] for name in DeclarationForm.base_fields}
        )


class CarnevaleRollForm(DeclarationForm, RollForm):
    # A kind of roll, then the stat or the id of the weapon or spell: `basic:mind`, `attack:12`.
    action = forms.RegexField(
        rf"\A(basic(:({'|'.join(ROLLED_STATS)}))?|(attack|magic)(:[1-9][0-9]{{0,17}})?|protection)\Z",
        error_messages=dict.fromkeys(("required", "invalid"), _("Choose what to roll.")),
        widget=Chips,
    )
    faces = FacesField(label=_("Your own dice, the Destiny die first"))
    dice = NumberField(0, 2 * MAX_DICE, label=_("Dice"))
    victim = VictimField(widget=Chips)
    opposed = forms.BooleanField(label=_("Opposed roll"), required=False)
    opponents = NumbersField(label=_("Opponents"))
    opponent_dice = NumberField(0, MAX_DICE, label=_("Or an opponent's dice"))
    target = target_field()
    damage = NumberField(*sheet.WEAPON_MODIFIER, default=None, label=_("Weapon's Damage"))
    penetration = NumberField(*sheet.WEAPON_MODIFIER, default=None, label=_("Penetration"))
    incoming = NumberField(0, MAX_DAMAGE, default=1, label=_("Damage coming"))
    cost = NumberField(*sheet.SPELL_COST, label=_("Will cost"))
    distance = forms.ChoiceField(
        label=_("Distance, for Expert re-rolls"),
        choices=[("", _("By its Range")), ("close", _("Close combat")), ("ranged", _("Ranged"))],
        widget=Chips,
        required=False,
    )
    # These are filled in from the sheets, and follow them until a person changes one.
    FIGURES = ("target", "damage", "penetration")
    filled_in = forms.CharField(widget=forms.HiddenInput, required=False)
    # A change does not carry over to another weapon, target or spell.
    typed_for = forms.CharField(widget=forms.HiddenInput, required=False)

    ONE_ROLL = (*RollForm.ONE_ROLL, *DeclarationForm.base_fields, "incoming", "cost", "distance")

    def __init__(self, data: Any, **kwargs: Any) -> None:
        super().__init__(data.copy(), **kwargs)
        action = str(data.get("action", ""))
        self.kind, _colon, self.choice = action.partition(":")
        aim = {"attack": f"{action}>{data.get('victim', '')}", "magic": action}.get(
            self.kind, self.kind
        )
        fresh: Any = self.data
        if data.get("typed_for") not in (None, "", aim):
            for name in self.FIGURES:
                self._overwrite(name, "")
            fresh["filled_in"] = ""
        fresh["typed_for"] = aim
        filled_in = self._filled_in()
        self.untouched = [n for n in self.FIGURES if fresh.get(n, "") == filled_in.get(n, "")]
        for name, field in self.fields.items():
            if field.initial is not None:
                fresh.setdefault(name, field.initial)

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data | dict.fromkeys(self.untouched)

    def _filled_in(self) -> dict[str, str]:
        return dict(zip(self.FIGURES, self.data.get("filled_in", "").split(","), strict=False))

    def after_a_roll(self) -> dict[str, Any]:
        return super().after_a_roll() | dict.fromkeys(self.FIGURES) | self._filled_in()

    @property
    def lacks_target(self) -> bool:
        return self.kind == Kind.ATTACK and not self.data.get("victim")

    def require_target(self) -> None:
        """An attack on nobody costs nobody any Life, so it has to be asked for."""
        if self.lacks_target:
            raise Refused(gettext("Choose a target, or “No target”."), field="victim")

    def fill_in(self, **figures: int) -> None:
        fresh: Any = self.data
        fresh["filled_in"] = ",".join(str(figures.get(name, "")) for name in self.FIGURES)
        for name, figure in figures.items():
            self.fields[name].widget.attrs["placeholder"] = figure
            if name in self.untouched and fresh.get(name) != str(figure):
                self._overwrite(name, str(figure))

    def _overwrite(self, name: str, value: str) -> None:
        fresh: Any = self.data
        fresh[name] = value
        self.fields[name].widget.attrs["data-overwrite"] = True

    def action_chips(self, character: Character | None) -> dict[str, SafeString]:
        """One choice, shown in groups so that the targets can stand right under the weapons."""
        if character is None:
            kinds = {
                "basic": _("Basic"),
                "attack": _("Attack"),
                "magic": _("Magic"),
                "protection": _("Protection"),
            }
            return self._rendered("action", {"kinds": list(kinds.items())})
        weapons = [(f"attack:{each.pk}", each.name) for each in character.weapons.all()]
        spells = [(f"magic:{each.pk}", each.name) for each in character.spells.all()]
        stats = [
            (f"basic:{stat}", f"{stat_name(stat)} {rating_of(character, stat)}")
            for stat in ROLLED_STATS
            if stat != "command" or character.command
        ]
        return self._rendered(
            "action",
            {
                "weapons": [*weapons, ("attack", _("Unarmed"))],
                "stats": stats,
                "others": [
                    *spells,
                    ("magic", _("Another spell") if spells else _("A spell")),
                    ("protection", _("Protection against Damage")),
                ],
            },
        )

    def victim_chips(
        self, foes: Sequence[Character], others: Sequence[Character]
    ) -> dict[str, SafeString]:
        rest = [*character_chips(others), (NO_TARGET, gettext("No target"))]
        return self._rendered("victim", {"foes": character_chips(foes), "bystanders": rest})

    def _rendered(self, name: str, groups: dict[str, Choices]) -> dict[str, SafeString]:
        chosen = self[name].value()
        return {group: Chips(choices=each).render(name, chosen) for group, each in groups.items()}

    def order(self) -> CarnevaleOrder:
        asked = self.cleaned_data
        kind = Kind.OPPOSED if self.kind == Kind.BASIC and asked["opposed"] else Kind(self.kind)
        line_id = int(self.choice) if self.choice.isdigit() else None
        return CarnevaleOrder(
            kind=kind,
            character_id=asked["character"],
            stat=self.choice if self.kind == Kind.BASIC else "",
            weapon_id=line_id if kind is Kind.ATTACK else None,
            spell_id=line_id if kind is Kind.MAGIC else None,
            victim_id=asked["victim"],
            opponent_ids=asked["opponents"],
            damage=asked["incoming" if kind is Kind.PROTECTION else "damage"],
            situation={"ranged": (), "close": ("contact",)}.get(asked["distance"]),
            declared=self.declaration(),
            **{
                name: asked[name]
                for name in ("dice", "opponent_dice", "target", "penetration", "cost", "label")
            },
            visibility=asked["visibility"],
        )
