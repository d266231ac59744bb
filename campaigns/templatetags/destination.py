from django import template

from campaigns.destination import with_destination

register = template.Library()


@register.simple_tag(takes_context=True)
def url_with_destination(context: template.Context, route: str) -> str:
    return with_destination(context["request"], route)
