"""The GM's dialog that calls for a roll, and each player's prompt."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.models import Membership, Ruleset
from campaigns.view_helpers import accepted, done, gm_view, member_view, once, page, posted
from characters.models import Character, TraitKind
from rolls.forms.calls import AnswerForm, CallForm, CarnevaleCallForm, NarrativeCallForm
from rolls.models import Prompt
from rolls.models.call import CallTerms
from rolls.odds.bar import carnevale_bar, narrative_bar
from rolls.plans.calls import carnevale_order, may_spend_will, narrative_order
from rolls.plans.carnevale import plan_stat_roll
from rolls.plans.narrative import plan_for
from rolls.presenters import carnevale as carnevale_words
from rolls.presenters.calls import terms_text
from rolls.presenters.narrative import pool_sum
from rolls.services.calls import answer_call, call_for_roll, call_prompt, decline_call

CALL_FORMS: dict[str, type[CallForm]] = {
    Ruleset.NARRATIVE: NarrativeCallForm,
    Ruleset.CARNEVALE: CarnevaleCallForm,
}
CALL_TEMPLATE = "rolls/story/call_form.html"


@gm_view
@require_http_methods(["GET", "POST"])
def call(request: HttpRequest, member: Membership) -> HttpResponse:
    rulesets, wanted = member.campaign.rulesets, request.GET.get("ruleset", "")
    ruleset = wanted if wanted in rulesets else rulesets[0]
    form = CALL_FORMS[ruleset](posted(request), member=member)
    if not form.is_bound:
        return page(request, member, CALL_TEMPLATE, form=form)

    def act() -> object:
        asked = form.cleaned_data
        return call_for_roll(
            member=member,
            terms=form.terms(),
            label=asked["label"],
            visibility=asked["visibility"],
            character_ids=asked["characters"],
        )

    if accepted(form, lambda: once(request, member, act)):
        return done(request, member)
    return page(request, member, f"{CALL_TEMPLATE}#form", form=form)


def answer_form(prompt_id: int, data: Mapping[str, Any] | None = None) -> AnswerForm:
    return AnswerForm(data or {"wager": 0, "will": 0}, auto_id=f"prompt-{prompt_id}-%s")


def prompt_context(member: Membership, prompt: Prompt, form: AnswerForm) -> dict[str, Any]:
    """The prompt with what it would roll. With its traits prefetched it makes no query."""
    call, character = prompt.entry, prompt.character
    assert character
    terms = CallTerms.of(call)
    context = {"prompt": prompt, "form": form, "terms": terms, "asked": terms_text(terms)}
    form.offer_specialties(t for t in character.traits.all() if t.kind == TraitKind.SPECIALTY)
    preview = _carnevale_preview if terms.is_carnevale else _narrative_preview
    accepted(form, lambda: context.update(preview(member, prompt, character, form)))
    context["may_spend_will"] = may_spend_will(call) and character.will_left > 0
    return context


def _narrative_preview(
    member: Membership, prompt: Prompt, character: Character, form: AnswerForm
) -> dict[str, Any]:
    plan = plan_for(member, character, narrative_order(prompt.entry, character, form.answer()))
    held = character.conviction if CallTerms.of(prompt.entry).conviction else 0
    return {"pool": pool_sum(plan), "bar": narrative_bar(plan.dice, plan.terms, conviction=held)}


def _carnevale_preview(
    member: Membership, prompt: Prompt, character: Character, form: AnswerForm
) -> dict[str, Any]:
    order = carnevale_order(prompt.entry, character, form.answer())
    state = plan_stat_roll(
        character, order.stat, CallTerms.of(prompt.entry).difficulty, order.declared
    )
    bar = carnevale_bar(state)
    return {
        "pool": carnevale_words.pool_sum(state),
        # Its only note says what more Will would buy.
        "bar": bar if may_spend_will(prompt.entry) else replace(bar, notes=()),
    }


def _prompt_again(
    request: HttpRequest, member: Membership, prompt_id: int, form: AnswerForm
) -> HttpResponse:
    context = prompt_context(member, call_prompt(member, prompt_id), form)
    return page(request, member, "rolls/story/answer_form.html", **context)


@member_view
@require_safe
def preview(request: HttpRequest, member: Membership, prompt_id: int) -> HttpResponse:
    return _prompt_again(request, member, prompt_id, answer_form(prompt_id, request.GET))


@member_view
@require_POST
def answer(request: HttpRequest, member: Membership, prompt_id: int) -> HttpResponse:
    form = answer_form(prompt_id, request.POST)

    def act() -> object:
        return answer_call(
            member=member, prompt_id=prompt_id, answer=form.answer(), claimed=form.other_fields()
        )

    if accepted(form, lambda: once(request, member, act)):
        return done(request, member)
    return _prompt_again(request, member, prompt_id, form)


@member_view
@require_POST
def decline(request: HttpRequest, member: Membership, prompt_id: int) -> HttpResponse:
    once(request, member, lambda: decline_call(member=member, prompt_id=prompt_id))
    return done(request, member)
