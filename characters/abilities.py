"""A sheet's abilities as the engine reads them. Only here does `characters` import the engine."""

from characters.models import Character, Weapon
from characters.sheet import EXPERTISE, Sheet, WeaponLine
from rolls.engine.abilities.names import HIGHEST_X, LOWEST_X, Abilities, Entry, read_abilities

__all__ = [
    "HIGHEST_X",
    "LOWEST_X",
    "Abilities",
    "Entry",
    "abilities_of",
    "read_abilities",
    "weapon_abilities",
]


def abilities_of(character: Character | Sheet) -> Abilities:
    """The four Experts and the text. An Expert that the text names overrides its field."""
    written = read_abilities(character.abilities)
    fields = (Entry("", key, dice) for key in EXPERTISE if (dice := getattr(character, key)))
    experts = [Entry(entry.printed, entry.key, entry.x) for entry in fields]
    return Abilities.of((*experts, *written.entries)) if experts else written


def weapon_abilities(weapon: Weapon | WeaponLine) -> Abilities:
    return read_abilities(weapon.abilities, on_weapon=True)
