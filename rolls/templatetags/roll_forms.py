from django import template
from django.forms import BoundField
from django.utils.html import format_html
from django.utils.translation import pgettext

register = template.Library()


@register.simple_tag
def changed_mark(*fields: BoundField) -> str:
    """For a folded section's summary: says so when one of its fields is not at its default."""
    if not any(field.value() and str(field.value()) != str(field.initial) for field in fields):
        return ""
    return format_html('<span class="tag tag--warn">{}</span>', pgettext("options", "changed"))
