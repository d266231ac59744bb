from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rolls.models import Roll
from rolls.presenters.narrative import NarrativeCard

register = template.Library()


@register.simple_tag
def die(face: int, looks: str = "", note: str = "") -> SafeString:
    """A d10. `looks` is any of hit, destiny, botch, cancelled and old; `note` says it in words."""
    return format_html(
        '<span class="die {}"><span class="die__body"><svg aria-hidden="true">'
        '<use href="#d10"/></svg><b>{}</b></span> <small>{}</small></span>',
        " ".join(f"die--{look}" for look in looks.split()),
        face,
        note,
    )


@register.filter
def narrative_card(roll: Roll) -> NarrativeCard:
    return NarrativeCard.of(roll)
