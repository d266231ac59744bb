"""What only the operator is shown."""

from django import template
from django.template import Context

from config.storage import damage

register = template.Library()


@register.simple_tag(takes_context=True)
def damage_warning(context: Context) -> str:
    return damage.warning() if getattr(context.get("user"), "is_superuser", False) else ""
