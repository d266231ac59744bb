from dataclasses import dataclass
from typing import Literal

OpposedRule = Literal["aces", "dice"]
KarmaRule = Literal["one", "scaled"]


@dataclass(frozen=True, slots=True)
class HouseRules:
    """A campaign's options. Every roll keeps the ones it was made under."""

    opposed: OpposedRule = "aces"  # C19: a defender's Aces cancel Aces, or remove dice.
    must_exceed: bool = False  # N3: if set, a die equal to the difficulty is no success.
    karma: KarmaRule = "one"  # N11: three or more botches add 1 karma, or up to 3 if scaled.


DEFAULT_RULES = HouseRules()
