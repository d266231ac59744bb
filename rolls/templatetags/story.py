from django import template

from campaigns.models import LogEntry
from rolls.models import ExtendedAction
from rolls.presenters import narrative_text
from rolls.presenters.actions import Standing

register = template.Library()


@register.filter
def standing_now(action: ExtendedAction) -> Standing:
    return Standing.now(action)


@register.filter
def standing_after(roll: LogEntry) -> Standing | None:
    return Standing.after(roll)


register.filter(narrative_text.rejudging)
register.filter(narrative_text.void_reason)
