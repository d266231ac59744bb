"""What an exchange knows. Every value is frozen: a step makes a new one."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from rolls.engine import carnevale
from rolls.engine.carnevale import DEFAULT_TARGET, Kind
from rolls.engine.dice import Faces
from rolls.engine.errors import RuleError
from rolls.engine.house_rules import OpposedRule

ACTIVE = 0
"""The active player's seat. Opponents follow, and an attack's target sits at `TARGET`."""
TARGET = 1
DESTINY = 0
"""The Destiny die's position among a side's faces."""
MAX_OPPONENTS = 15
LONGEST_REACH = 2
"""A weapon with more Range than this is taken for a ranged one, unless the player says not."""


class Need(StrEnum):
    """What a seat can be awaited for. Each comes at most once per seat, in this order."""

    DECLARE = "declare"
    THROW = "throw"
    REROLL = "reroll"
    RETHROW = "rethrow"
    OPPORTUNITY = "opportunity"


class Offer(StrEnum):
    """The Attack of Opportunity that follows a fumbled attack."""

    NONE = "none"
    OPEN = "open"
    TAKEN = "taken"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class Part(NamedTuple):
    """One term of a pool's sum."""

    source: str
    dice: int


@dataclass(frozen=True, slots=True)
class Fighter:
    """What one roll needs of a sheet. With no `id` it is only a number of dice."""

    id: int | None = None
    name: str = ""
    rating: int = 0
    stunned: bool = False
    will: int = 0
    expertise: int = 0


@dataclass(frozen=True, slots=True)
class Declaration:
    """What a player chooses before any die is thrown."""

    will: int = 0
    modifier: int = 0
    cover: bool = False
    rerolls: int = 0
    """Re-rolls in addition to those that the sheet grants."""
    reroll_source: str = ""
    reroll_destiny: bool = False
    by_hand: bool = False


@dataclass(frozen=True, slots=True)
class Side:
    fighter: Fighter
    declared: Declaration = Declaration()
    next: Need | None = Need.DECLARE
    """What this side must do next, or None once its dice are final."""
    thrown: Faces = ()
    rerolled: tuple[int, ...] = ()
    second_faces: Faces = ()

    @property
    def faces(self) -> Faces:
        """C6: the second face stands."""
        second = dict(zip(self.rerolled, self.second_faces, strict=False))
        return tuple(second.get(position, face) for position, face in enumerate(self.thrown))

    @property
    def allowance(self) -> int:
        """C10: a side may re-roll as many dice as its Expert ability gives, plus any declared."""
        return self.fighter.expertise + self.declared.rerolls

    @property
    def has_thrown(self) -> bool:
        return self.next not in (Need.DECLARE, Need.THROW)


@dataclass(frozen=True, slots=True)
class Weapon:
    """C28: a weapon has Range, Evasion, Damage and Penetration. One with no name is Unarmed."""

    name: str = ""
    range: int = 0
    evasion: int = 0
    damage: int = 0
    penetration: int = 0

    @property
    def is_ranged(self) -> bool:
        return self.range > LONGEST_REACH


UNARMED = Weapon(penetration=1)


@dataclass(frozen=True, slots=True)
class Attack:
    """The figures in use, beside the printed ones in `weapon` and `victim`."""

    weapon: Weapon = UNARMED
    damage: int = 0
    penetration: int = UNARMED.penetration
    ranged: bool = False
    victim: Fighter | None = None
    """The character under attack. Its `rating` is its Dexterity."""
    of_opportunity: bool = False

    @property
    def printed_target(self) -> int | None:
        if self.victim is None:
            return None
        return carnevale.attack_target(
            self.victim.rating, self.weapon.evasion, stunned=self.victim.stunned
        )


@dataclass(frozen=True, slots=True)
class Spell:
    name: str = ""
    cost: int = 0
    difficulty: int = DEFAULT_TARGET
    effect: str = ""


@dataclass(frozen=True, slots=True)
class Blow:
    """Damage on its way to a character."""

    damage: int = 0
    penetration: int = 0
    direct: bool = False
    """Life that is simply lost: nothing is declared or thrown against it."""
    source: str = ""
    """The attacker's name."""


@dataclass(frozen=True, slots=True)
class Exchange:
    """Of `attack`, `spell` and `blow`, only the one that goes with `kind` is read."""

    kind: Kind
    sides: tuple[Side, ...]
    stat: str = ""
    """The stat that is rolled. It is empty when the number of dice was typed."""
    target: int = DEFAULT_TARGET
    opposed_rule: OpposedRule = "aces"
    attack: Attack = Attack()
    spell: Spell = Spell()
    blow: Blow = Blow()
    offer: Offer = Offer.NONE
    cancelled: bool = False

    def __post_init__(self) -> None:
        if self.kind is not Kind.OPPOSED:
            return
        ids = [side.fighter.id for side in self.sides if side.fighter.id is not None]
        if not self.opponents:
            raise RuleError("no_opponent")
        if len(self.opponents) > MAX_OPPONENTS:
            raise RuleError("too_many_opponents", limit=MAX_OPPONENTS)
        if len(set(ids)) < len(ids):
            raise RuleError("own_opponent")
        if self.defender_goes_first and len(self.opponents) > 1:
            raise RuleError("one_opponent_only")

    @property
    def active(self) -> Side:
        return self.sides[ACTIVE]

    @property
    def opponents(self) -> tuple[Side, ...]:
        return self.sides[1:]

    @property
    def defender_goes_first(self) -> bool:
        """C19: under the `dice` option, the defender of an opposed roll throws first."""
        return self.kind is Kind.OPPOSED and self.opposed_rule == "dice"

    @property
    def settled(self) -> bool:
        return all(side.next is None for side in self.sides)

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        """Each side's fighter, in the order of the seats."""
        victim = (self.attack.victim,) if self.attack.victim else ()
        return (*(side.fighter for side in self.sides), *victim)

    @property
    def by_hand(self) -> bool:
        return any(side.declared.by_hand for side in self.sides)

    def with_side(self, seat: int, side: Side) -> "Exchange":
        return replace(self, sides=(*self.sides[:seat], side, *self.sides[seat + 1 :]))

    def parts(self, seat: int) -> tuple[Part, ...]:
        """C11 to C15: the pool as a sum, without the terms that add nothing."""
        fighter, declared = self.sides[seat].fighter, self.sides[seat].declared
        stat = self.stat if fighter.id is not None else ""
        protecting = self.kind is Kind.PROTECTION
        extras = (
            Part("stunned", carnevale.stun_penalty(stat, fighter.rating, stunned=fighter.stunned)),
            Part("penetration", self.blow.penetration if protecting else 0),
            Part("cover", int(protecting and declared.cover)),
            Part("modifier", declared.modifier),
            Part("will", declared.will),
        )
        return (Part(stat or "dice", fighter.rating), *(part for part in extras if part.dice))

    def pool(self, seat: int) -> int:
        return carnevale.pool_size(*(part.dice for part in self.parts(seat)))

    def dice_to_throw(self, seat: int) -> int:
        if self.defender_goes_first and seat == ACTIVE:
            return carnevale.dice_left(self.pool(seat), self.aces(TARGET))
        return self.pool(seat)

    def aces(self, seat: int) -> int:
        return carnevale.count_aces(self.sides[seat].faces, self.target)

    def will_cost(self, seat: int) -> int:
        """C24 and C26: what this side pays on declaring."""
        return self.sides[seat].declared.will + (self.spell.cost if self.kind is Kind.MAGIC else 0)


def protection_against(blow: Blow, fighter: Fighter) -> Exchange:
    """C20: a character who takes Damage rolls Protection. A direct blow allows no roll."""
    if not carnevale.calls_for_protection(blow.damage):
        raise RuleError("no_damage")
    side = Side(fighter, next=None if blow.direct else Need.DECLARE)
    return Exchange(Kind.PROTECTION, (side,), stat="protection", blow=blow)


def ability_for(kind: Kind, *, ranged: bool = False) -> str | None:
    """C10: the sheet's ability that grants re-rolls on this kind of roll."""
    if kind is Kind.ATTACK:
        return "expert_marksman" if ranged else "expert_offence"
    return {Kind.MAGIC: "expert_sorcerer", Kind.PROTECTION: "expert_protection"}.get(kind)


def stat_for(kind: Kind) -> str | None:
    """C13 to C15: attacks roll Attack, spells Mind, and Protection rolls Protection.

    Basic and opposed rolls take any stat, so they give None.
    """
    return {Kind.ATTACK: "attack", Kind.MAGIC: "mind", Kind.PROTECTION: "protection"}.get(kind)
