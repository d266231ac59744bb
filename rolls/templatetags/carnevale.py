from typing import Any

from django import template

from campaigns.models import LogEntry, Membership
from rolls.log.step_prompt import TEMPLATE, StepPrompt
from rolls.models import Prompt
from rolls.presenters.carnevale_card import CarnevaleCard

register = template.Library()


@register.filter
def carnevale_card(entry: LogEntry) -> CarnevaleCard:
    return CarnevaleCard.of(entry)


@register.inclusion_tag(TEMPLATE)
def step_prompt(member: Membership, prompt: Prompt) -> dict[str, Any]:
    return StepPrompt(member, prompt).context() | {"member": member, "campaign": member.campaign}
