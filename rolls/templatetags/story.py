from typing import Any

from django import template

from campaigns.models import LogEntry, Membership
from rolls.log.call_prompt import answer_form, prompt_context
from rolls.models import ExtendedAction, Prompt
from rolls.presenters import narrative_text
from rolls.presenters.actions import Standing
from rolls.presenters.calls import CallCard

register = template.Library()


@register.filter
def standing_now(action: ExtendedAction) -> Standing:
    return Standing.now(action)


@register.filter
def standing_after(roll: LogEntry) -> Standing | None:
    return Standing.after(roll)


@register.filter
def call_card(call: LogEntry, sees_hidden_answers: bool) -> CallCard:
    return CallCard(call, sees_hidden_answers)


@register.inclusion_tag("rolls/story/answer_form.html")
def answer_prompt(member: Membership, prompt: Prompt) -> dict[str, Any]:
    return {"campaign": member.campaign} | prompt_context(member, prompt, answer_form(prompt.pk))


register.filter(narrative_text.rejudging)
register.filter(narrative_text.void_reason)
