from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.models import Membership, Ruleset
from campaigns.view_helpers import accepted, accepted_once, done, member_view, once, page
from characters.access import playable_characters
from characters.models import Character
from rolls.forms.narrative import NarrativeRollForm
from rolls.odds.bar import narrative_bar
from rolls.plans.narrative import plan_narrative, wager_limit
from rolls.presenters.narrative import band_name, conditions, pool_sum
from rolls.services.narrative import repeat_narrative, roll_narrative

TEMPLATE = "rolls/narrative_form.html"
STARTING_DICE = 5


def blank_form(
    member: Membership, character: Character | None, picked: dict[str, str]
) -> dict[str, Any]:
    start = {"character": character.pk} if character else {"dice": STARTING_DICE}
    fields = NarrativeRollForm.base_fields.items()
    defaults = {name: field.initial for name, field in fields if field.initial is not None}
    return _context(member, NarrativeRollForm(defaults | start | picked, member=member), character)


def _context(
    member: Membership, form: NarrativeRollForm, character: Character | None
) -> dict[str, Any]:
    """The form with what it would roll, or with why it would not."""
    form.offer_traits(list(character.traits.all()) if character else [])
    context: dict[str, Any] = {"form": form, "character": character, "template": TEMPLATE}
    is_valid = form.is_valid()
    if "difficulty" in form.cleaned_data:
        form["difficulty"].help_text = band_name(form.cleaned_data["difficulty"])

    def preview() -> None:
        plan = plan_narrative(member, form.order())[1]
        bar = narrative_bar(plan.dice, plan.terms, conviction=wager_limit(character, plan.order))
        context.update(plan=plan, pool=pool_sum(plan), conditions=conditions(plan), bar=bar)

    if is_valid and (form.order().trait_ids or form.order().dice or not character):
        accepted(form, preview)
    return context


def _shown_again(request: HttpRequest, member: Membership, form: NarrativeRollForm) -> HttpResponse:
    form.is_valid()
    narrative = playable_characters(member).filter(ruleset=Ruleset.NARRATIVE)
    character = narrative.filter(pk=form.cleaned_data.get("character") or 0).first()
    context = _context(member, form, character)
    return page(request, member, context.pop("template"), **context)


@member_view
@require_safe
def preview(request: HttpRequest, member: Membership) -> HttpResponse:
    return _shown_again(request, member, NarrativeRollForm(request.GET, member=member))


@member_view
@require_POST
def roll(request: HttpRequest, member: Membership) -> HttpResponse:
    form = NarrativeRollForm(request.POST, member=member)

    def act() -> object:
        return roll_narrative(member=member, order=form.order(), faces=form.cleaned_data["faces"])

    if accepted_once(request, member, form, act):
        return done(request, member)
    return _shown_again(request, member, form)


@member_view
@require_POST
def roll_again(request: HttpRequest, member: Membership, entry_id: int) -> HttpResponse:
    once(request, member, lambda: repeat_narrative(member=member, entry_id=entry_id))
    return done(request, member)
