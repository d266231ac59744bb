"""What the Carnevale roll form shows: its choices, and what it would roll."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.models import Membership, Ruleset
from campaigns.view_helpers import accepted
from characters.access import controls, known_characters
from characters.models import Character
from rolls.engine.carnevale import DEFAULT_TARGET, Kind
from rolls.engine.exchange.state import Exchange
from rolls.forms.carnevale import NO_TARGET, CarnevaleRollForm, character_chips
from rolls.game import gangs_in_play
from rolls.odds.bar import carnevale_bar
from rolls.plans.carnevale import plan_carnevale
from rolls.plans.carnevale_refusals import why_out_of_play
from rolls.plans.fighters import protector
from rolls.presenters.carnevale import conditions, pool_sum, title

TEMPLATE = "rolls/carnevale_form.html"
STARTING_DICE = 4
FIRST_WEAPON = "first-weapon"


def blank_form(
    member: Membership, character: Character | None, picked: dict[str, str]
) -> dict[str, Any]:
    if character and picked.get("action") == FIRST_WEAPON:
        weapon = character.weapons.first()
        picked = {"action": f"attack:{weapon.pk}" if weapon else "attack"}
    start = {"character": character.pk} if character else {"action": "basic", "dice": STARTING_DICE}
    return form_context(member, CarnevaleRollForm(start | picked, member=member), character)


def possible_targets(
    member: Membership, roller: Character | None = None, *, chosen: int | None = None
) -> list[Character]:
    """Enemies come first. A `chosen` casualty stays listed, so that the form can explain it."""
    playing = gangs_in_play(member.campaign)
    in_play = known_characters(member).filter(ruleset=Ruleset.CARNEVALE, retired_at=None)
    targets = [each for each in in_play if not each.is_casualty or each.pk == chosen]
    own_gang = roller.gang if roller else None
    return sorted(targets, key=lambda each: (each.gang not in playing, each.gang == own_gang))


def form_context(
    member: Membership, form: CarnevaleRollForm, character: Character | None
) -> dict[str, Any]:
    """The form with what it would roll, or with why it would not."""
    context: dict[str, Any] = {"form": form, "character": character, "template": TEMPLATE}
    context["chips"] = form.action_chips(character)

    def preview() -> None:
        plan = plan_carnevale(member, form.order())
        state = plan.before_the_throw()
        form.fill_in(**_printed_figures(state))
        protection = protector(plan.cast[-1]) if state.attack.victim else None
        context.update(
            title=title(state),
            pool=pool_sum(state),
            conditions=conditions(state),
            bar=carnevale_bar(state, protection=protection),
        )

    accepted(form, preview)
    standing = possible_targets(member, character, chosen=form.cleaned_data.get("victim"))
    others = [each for each in standing if each != character]
    form.fields["opponents"].widget.choices = character_chips(others)
    if form.kind == Kind.ATTACK:
        foes = _foes(member, character, others)
        foe_ids = {each.pk for each in foes}
        bystanders = [each for each in others if each.pk not in foe_ids]
        context["chips"] |= form.victim_chips(foes, bystanders)
        folded = {str(each.pk): each.name for each in bystanders} | {NO_TARGET: _("No target")}
        context |= {"has_foes": bool(foes), "folded_target": folded.get(form["victim"].value())}
    if character:
        context["out_of_play"] = why_out_of_play(character)
        gang = [
            each for each in standing if _are_allies(each, character) and controls(member, each)
        ]
        context |= {"gang": gang if set(gang) - {character} else [], "first_weapon": FIRST_WEAPON}
    return context


def _are_allies(one: Character, other: Character) -> bool:
    """Whether they share a gang. Characters with no gang are allies if they share an owner."""
    return one.gang == other.gang and (bool(one.gang) or one.owner_id == other.owner_id)


def _foes(member: Membership, roller: Character | None, others: list[Character]) -> list[Character]:
    """The likely targets: the game's other gangs, or failing that any other gang, or anyone."""
    playing = gangs_in_play(member.campaign)
    strangers = [each for each in others if not (roller and _are_allies(each, roller))]
    return [each for each in strangers if each.gang in playing] or strangers or others


def _printed_figures(state: Exchange) -> dict[str, int]:
    if state.kind is Kind.MAGIC:
        return {"target": state.spell.difficulty}
    if state.kind is not Kind.ATTACK:
        return {"target": DEFAULT_TARGET, "penetration": 0}
    target, weapon = state.attack.printed_target, state.attack.weapon
    return {
        "target": DEFAULT_TARGET if target is None else target,
        "damage": weapon.damage,
        "penetration": weapon.penetration,
    }
