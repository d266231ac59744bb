from dataclasses import dataclass
from typing import Literal

OpposedRule = Literal["aces", "dice"]
KarmaRule = Literal["one", "scaled"]


@dataclass(frozen=True, slots=True)
class HouseRules:
    """A campaign's options. Every roll keeps the ones it was made under."""

    opposed: OpposedRule = "aces"  # C19
    must_exceed: bool = False  # N3
    karma: KarmaRule = "one"  # N11


DEFAULT_RULES = HouseRules()
