from characters.models.character import Character, Spell, Trait, TraitKind, Weapon
from characters.models.history import Appearance, SheetChange, SheetEdit

__all__ = [
    "Appearance",
    "Character",
    "SheetChange",
    "SheetEdit",
    "Spell",
    "Trait",
    "TraitKind",
    "Weapon",
]
