"""What goes into `advance`, and what comes out for the caller to apply."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from rolls.engine.dice import Faces
from rolls.engine.exchange.state import Blow, Declaration, Fighter, Need


@dataclass(frozen=True, slots=True)
class Declare:
    """A side's declaration. It brings a fresh fighter, since the sheet may have changed."""

    answers: ClassVar = Need.DECLARE
    seat: int
    fighter: Fighter
    declaration: Declaration = field(default_factory=Declaration)
    target: int | None = None
    """Another target number, for a Protection roll."""


@dataclass(frozen=True, slots=True)
class PassDispel:
    """C58: a Mage lets the spell be. To Dispel it, they `Declare`."""

    answers: ClassVar = Need.DECLARE
    seat: int


@dataclass(frozen=True, slots=True)
class Throw:
    """The faces of real dice, Destiny first."""

    answers: ClassVar = Need.THROW
    seat: int
    faces: Faces


@dataclass(frozen=True, slots=True)
class Count:
    """Real dice after their re-rolls: the Destiny die's face, if any, and the others' Aces."""

    answers: ClassVar = Need.THROW
    seat: int
    destiny: int | None
    aces: int


@dataclass(frozen=True, slots=True)
class Reroll:
    """C8: every die to re-roll, at once. No positions is a pass."""

    answers: ClassVar = Need.REROLL
    seat: int
    positions: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Rethrow:
    """The second faces of real dice, in the order of their positions."""

    answers: ClassVar = Need.RETHROW
    seat: int
    faces: Faces


@dataclass(frozen=True, slots=True)
class Parry:
    """C35: the attacker's dice that the target has re-rolled. No positions is a pass."""

    answers: ClassVar = Need.PARRY
    seat: int
    positions: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class ParryThrow:
    """The new faces of real dice that were parried, in the order of their positions."""

    answers: ClassVar = Need.PARRY_THROW
    seat: int
    faces: Faces


@dataclass(frozen=True, slots=True)
class AnswerOffer:
    answers: ClassVar = Need.OPPORTUNITY
    seat: int
    taken: bool


@dataclass(frozen=True, slots=True)
class WithdrawOffer:
    """Ends an offer that its target never answered, as when one of the two has left the fight."""

    answers: ClassVar = Need.OPPORTUNITY
    seat: int


@dataclass(frozen=True, slots=True)
class Cancel:
    """Ends an exchange whose dice are not settled, and gives back what was paid."""


Answer = (
    Declare
    | PassDispel
    | Throw
    | Count
    | Reroll
    | Rethrow
    | Parry
    | ParryThrow
    | AnswerOffer
    | WithdrawOffer
)
Step = Answer | Cancel

Number = Literal[
    "life", "will", "stunned", "underwater", "hidden", "guard", "in_smoke", "dispel_spent"
]


@dataclass(frozen=True, slots=True)
class Change:
    """A sheet's number goes up or down, as far as its limits let it."""

    character: int
    number: Number
    by: int


@dataclass(frozen=True, slots=True)
class Pay:
    """A cost in Will, which is refused unless the character can pay all of it."""

    character: int
    will: int


@dataclass(frozen=True, slots=True)
class Protect:
    """C20: this character takes Damage, so a Protection exchange follows."""

    character: int
    blow: Blow


@dataclass(frozen=True, slots=True)
class Poison:
    """C42: a poisoned weapon has cost this character Life, so a roll of one die follows."""

    character: int
    life: int


Effect = Change | Pay | Protect | Poison
