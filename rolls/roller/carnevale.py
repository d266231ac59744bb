"""What the Carnevale roll form shows: its choices, and what it would roll."""

from dataclasses import replace
from typing import Any

from campaigns.models import Membership, Ruleset, Visibility
from campaigns.view_helpers import accepted
from characters.access import controls, known_characters
from characters.models import Character
from rolls.engine.carnevale import Kind
from rolls.engine.exchange import outcome
from rolls.forms.carnevale import CarnevaleRollForm, character_chips
from rolls.game import gangs_in_play
from rolls.odds.bar import carnevale_bar
from rolls.plans.carnevale import CarnevaleOrder, plan_carnevale
from rolls.plans.carnevale_refusals import why_out_of_play
from rolls.plans.fighters import are_friends, protector
from rolls.presenters.carnevale import conditions, pool_sum, reload_warning, title
from rolls.roller.choices import action_chips, target_choices
from rolls.roller.questions import questions

TEMPLATE = "rolls/carnevale_form.html"
STARTING_DICE = 4
FIRST_WEAPON = "first-weapon"


def blank_form(
    member: Membership, character: Character | None, picked: dict[str, str]
) -> dict[str, Any]:
    if character and picked.get("action") == FIRST_WEAPON:
        weapon = character.weapons.first()
        picked = picked | {"action": f"attack:{weapon.pk}" if weapon else "attack"}
    start = {"character": character.pk} if character else {"action": "basic", "dice": STARTING_DICE}
    form = CarnevaleRollForm(start | picked | {"ticked_for": ""}, member=member)
    return form_context(member, form, character)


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
    form.is_valid()
    standing = possible_targets(member, character, chosen=form.asked["victim"])
    others = [each for each in standing if each != character]
    weapons = list(character.weapons.all()) if character else []
    context: dict[str, Any] = {"form": form, "character": character, "template": TEMPLATE}
    context["chips"] = action_chips(form, character, [(each.pk, each.name) for each in weapons])
    form.fields["opponents"].widget.choices = character_chips(others)
    if form.takes_a_target:
        context["targets"] = target_choices(form, character, others, gangs_in_play(member.campaign))
    if form.asked["action"]:
        context |= questions(form, character, others, weapons)
    if not (form.named and form.missing_target):
        accepted(form, lambda: context.update(_preview(member, form)))
    if character:
        context["out_of_play"] = why_out_of_play(character)
        gang = [
            each for each in standing if are_friends(each, character) and controls(member, each)
        ]
        context |= {"gang": gang if set(gang) - {character} else [], "first_weapon": FIRST_WEAPON}
    return context


def order_as_shown(form: CarnevaleRollForm) -> CarnevaleOrder:
    """A roll that must be public is so, whatever was left ticked, if its page has said that."""
    order = form.order()
    if order.visibility == Visibility.PUBLIC or not form.asked["said_public"]:
        return order
    public = replace(order, visibility=Visibility.PUBLIC)
    state = plan_carnevale(form.member, public).before_the_throw()
    return public if outcome.can_change_a_sheet(state) else order


def _preview(member: Membership, form: CarnevaleRollForm) -> dict[str, Any]:
    # Who sees a roll changes nothing in it, and the form says when it must be public.
    plan = plan_carnevale(member, replace(form.order(), visibility=Visibility.PUBLIC))
    state = plan.before_the_throw()
    warning = reload_warning(state)
    lines = [line for line in conditions(state) if line != warning]
    words = {"title": title(state), "pool": pool_sum(state), "conditions": lines}
    if outcome.foregone(state):
        return words
    victim = plan.rival if state.kind is Kind.ATTACK else None
    protection, in_cover = protector(victim) if victim else None, bool(victim and victim.in_smoke)
    bar = carnevale_bar(state, protection=protection, in_cover=in_cover)
    return words | {"warning": warning, "bar": bar}
