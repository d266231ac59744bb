"""A character's numbers and lines, laid out for their card."""

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from campaigns.text import fold
from characters.abilities import abilities_of, problem_with, weapon_abilities
from characters.models import Character, Trait, TraitKind
from characters.models.history import label_of
from characters.sheet import POINTS_AS_SHOWN, STATS

register = template.Library()

TRAIT_HEADINGS = {
    TraitKind.ATTRIBUTE: _("Attributes"),
    TraitKind.PRIMARY: _("Primary skills"),
    TraitKind.SECONDARY: _("Secondary skills"),
    TraitKind.SPECIALTY: _("Specialties"),
}


@register.filter
def stats(character: Character) -> list[tuple[str, str, int]]:
    return [(field, label_of(field), getattr(character, field)) for field in STATS]


@register.filter
def pools(character: Character) -> list[tuple[str, str, int, int]]:
    """Each kind of points that the character has: its field, label, what is left and the start."""
    fields = [(f"{points}_left", getattr(character, points)) for points in POINTS_AS_SHOWN]
    return [(f, label_of(f), getattr(character, f), start) for f, start in fields if start]


register.filter(abilities_of)
register.filter(weapon_abilities)
register.filter(problem_with)


@register.filter
def bare_reminders(character: Character) -> list[str]:
    """The reminders that no special rule of the character explains."""
    explained = {fold(rule.name) for rule in character.rules.all()}
    return [name for name in abilities_of(character).reminders if fold(name) not in explained]


@register.filter
def traits_by_kind(character: Character) -> list[tuple[str, str, list[Trait]]]:
    """Under each heading, the roll form's field that takes these traits, and the traits."""
    traits = list(character.traits.all())
    return [
        (str(heading), "attribute" if kind == TraitKind.ATTRIBUTE else "skill", of_kind)
        for kind, heading in TRAIT_HEADINGS.items()
        if (of_kind := [trait for trait in traits if trait.kind == kind])
    ]


@register.simple_tag
def marks(filled: int, total: int = 0) -> SafeString:
    """A row of dots, the first `filled` of them inked."""
    return SafeString('<i class="is-inked"></i>' * filled + "<i></i>" * (total - filled))
