from characters.models.character import Character, Spell, Trait, TraitKind, Weapon
from characters.models.history import Appearance, SheetChange

__all__ = ["Appearance", "Character", "SheetChange", "Spell", "Trait", "TraitKind", "Weapon"]
