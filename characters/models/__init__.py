from characters.models.character import Character, SpecialRule, Spell, Trait, TraitKind, Weapon
from characters.models.history import Appearance, SheetChange, SheetEdit

__all__ = [
    "Appearance",
    "Character",
    "SheetChange",
    "SheetEdit",
    "SpecialRule",
    "Spell",
    "Trait",
    "TraitKind",
    "Weapon",
]
