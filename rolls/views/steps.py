"""Answering the prompts of a Carnevale exchange."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.models import Membership
from campaigns.view_helpers import accepted_once, done, gm_view, member_view, once, page
from rolls.access import answerable_prompt, campaign_prompt
from rolls.forms.steps import (
    DeclareForm,
    DispelForm,
    FearForm,
    OpportunityForm,
    ParryForm,
    RerollForm,
)
from rolls.log.step_prompt import TEMPLATE, StepPrompt
from rolls.services import steps


@member_view
@require_safe
def preview(request: HttpRequest, member: Membership, prompt_id: int) -> HttpResponse:
    step = StepPrompt(member, answerable_prompt(member, prompt_id), request.GET)
    return page(request, member, TEMPLATE, **step.context())


@member_view
@require_POST
def answer(request: HttpRequest, member: Membership, prompt_id: int) -> HttpResponse:
    # A closed prompt is loaded too, so that a repeated request gets the same reply as the first.
    step = StepPrompt(member, campaign_prompt(member, prompt_id), request.POST)
    passes = "pass" in request.POST

    def act() -> None:
        _answer(member, step, passes=passes)

    if accepted_once(request, member, step.form, act):
        return done(request, member)
    answerable_prompt(member, prompt_id)
    return page(request, member, TEMPLATE, **step.context())


def _answer(member: Membership, step: StepPrompt, *, passes: bool) -> None:
    prompt, form = step.prompt, step.form
    asked, prompt_id = form.cleaned_data, prompt.pk
    if isinstance(form, DeclareForm):
        steps.declare(
            member=member,
            prompt_id=prompt_id,
            declared=form.declaration(),
            target=asked["target"],
            overrides=form.restated(prompt.character_id),
        )
    elif isinstance(form, DispelForm) and passes:
        steps.pass_dispel(member=member, prompt_id=prompt_id)
    elif isinstance(form, FearForm | DispelForm):
        steps.declare(member=member, prompt_id=prompt_id, declared=form.declaration())
    elif isinstance(form, RerollForm | ParryForm):
        choose = steps.parry if isinstance(form, ParryForm) else steps.choose_rerolls
        choose(member=member, prompt_id=prompt_id, positions=() if passes else asked["positions"])
    elif isinstance(form, OpportunityForm) and passes:
        steps.decline_opportunity(member=member, prompt_id=prompt_id)
    elif isinstance(form, OpportunityForm):
        steps.take_opportunity(
            member=member,
            prompt_id=prompt_id,
            weapon=asked["weapon"],
            declared=form.declaration(),
            overrides=form.overrides(prompt.character_id),
            outnumbered=asked["outnumbered"],
        )
    elif passes:
        steps.throw_instead(member=member, prompt_id=prompt_id)
    elif not asked["faces"] and (step.may_count or {asked["destiny"], asked["aces"]} != {None}):
        steps.enter_count(
            member=member, prompt_id=prompt_id, destiny=asked["destiny"], aces=asked["aces"]
        )
    else:
        steps.enter_faces(member=member, prompt_id=prompt_id, faces=asked["faces"])


@member_view
@require_POST
def call_off(request: HttpRequest, member: Membership, prompt_id: int) -> HttpResponse:
    once(request, member, lambda: steps.call_off(member=member, prompt_id=prompt_id))
    return done(request, member)


@gm_view
@require_POST
def cancel(request: HttpRequest, member: Membership, prompt_id: int) -> HttpResponse:
    once(request, member, lambda: steps.cancel_exchange(member=member, prompt_id=prompt_id))
    return done(request, member)
