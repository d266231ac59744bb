"""For a sheet's template: `characters` cannot import the wording of abilities."""

from django import template

from rolls.reference.abilities import ability_meaning

register = template.Library()
register.filter(ability_meaning)
