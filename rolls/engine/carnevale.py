"""Carnevale: reading one throw. The Destiny die is always the first face."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rolls.engine.errors import RuleError

MAX_DICE = 10
DEFAULT_TARGET = 7
TARGETS = range(-10, 21)
MAX_WILL = 2
ROLLED_STATS = ("move", "dexterity", "attack", "protection", "mind", "command")
STATS_A_STUN_LOWERS = ("move", "dexterity", "attack", "mind")


class Outcome(StrEnum):
    FUMBLE = "fumble"
    FAILURE = "failure"
    SUCCESS = "success"
    CRITICAL = "critical"

    @property
    def succeeded(self) -> bool:
        return self in (Outcome.SUCCESS, Outcome.CRITICAL)


class Kind(StrEnum):
    BASIC = "basic"
    OPPOSED = "opposed"
    ATTACK = "attack"
    MAGIC = "magic"
    PROTECTION = "protection"


@dataclass(frozen=True, slots=True)
class Reading:
    outcome: Outcome
    aces: int


@dataclass(frozen=True, slots=True)
class Hit:
    """What an attack does to its target."""

    damage: int
    unstoppable: int


@dataclass(frozen=True, slots=True)
class Protected:
    """A Protection roll's Aces, with a Critical's extra one, and the Damage that gets through."""

    aces: int
    damage: int


def pool_size(*parts: int) -> int:
    """C1: the stat and every modifier are added up, then clamped once to between 0 and 10."""
    return max(0, min(MAX_DICE, sum(parts)))


def dice_left(pool: int, opposing_aces: int) -> int:
    """C19: under the `dice` option, each of the defender's Aces removes one active die."""
    return max(0, pool - opposing_aces)


def stun_penalty(stat: str, rating: int, *, stunned: bool) -> int:
    """C27: Stunned takes 1 from every stat except Protection, but never takes one below 1."""
    return -1 if stunned and stat in STATS_A_STUN_LOWERS and rating > 1 else 0


def check_will(will: int, *, other_dice: int) -> None:
    """C26: a roll takes up to 2 Will, and each point must add a die.

    `other_dice` is the rest of the pool, not yet clamped.
    """
    if not 0 <= will <= MAX_WILL:
        raise RuleError("will_above_limit", limit=MAX_WILL)
    if pool_size(other_dice, will) - pool_size(other_dice) < will:
        raise RuleError("will_adds_no_die", dice=other_dice)


def is_ace(face: int, target: int) -> bool:
    """C2: a die at or over the target is an Ace. A 10 always is, and a 1 never is."""
    return face == 10 or (face != 1 and face >= target)


def count_aces(faces: Sequence[int], target: int) -> int:
    return sum(is_ace(face, target) for face in faces)


def judge(destiny: int | None, aces: int) -> Outcome:
    """C4 and C5: any Ace is a Success, and Destiny 10 with another Ace is a Critical.

    No Ace is a Failure, or a Fumble on Destiny 1. `destiny` is None when no dice were thrown.
    """
    if aces == 0:
        return Outcome.FUMBLE if destiny == 1 else Outcome.FAILURE
    if destiny == 10 and aces >= 2:
        return Outcome.CRITICAL
    return Outcome.SUCCESS


def read_aces(destiny: int | None, aces: int, *, opposing_aces: int = 0) -> Reading:
    """C16 and C17: the defender's Aces, if any, are taken away before the roll is judged."""
    left = max(0, aces - opposing_aces)
    return Reading(judge(destiny, left), left)


def read(
    faces: Sequence[int], target: int = DEFAULT_TARGET, *, against: Sequence[int] = ()
) -> Reading:
    """C3: one die, here the first face, is the Destiny die.

    `against` holds a defender's faces, all of them ordinary dice.
    """
    destiny = faces[0] if faces else None
    return read_aces(destiny, count_aces(faces, target), opposing_aces=count_aces(against, target))


def attack_target(dexterity: int, evasion: int, *, stunned: bool) -> int:
    """C13: an attack's target number is the victim's Dexterity plus the weapon's Evasion."""
    return dexterity + stun_penalty("dexterity", dexterity, stunned=stunned) + evasion


def strike(reading: Reading, weapon_damage: int) -> Hit:
    """C22: a hit deals its Aces plus the weapon's Damage. A Critical also takes 1 Life outright."""
    if not reading.outcome.succeeded:
        return Hit(damage=0, unstoppable=0)
    return Hit(
        damage=max(0, reading.aces + weapon_damage),
        unstoppable=int(reading.outcome is Outcome.CRITICAL),
    )


def protect(reading: Reading, damage: int) -> Protected:
    """C20 and C21: each Ace stops 1 Damage, a Critical adds an Ace, and a Fumble adds 1 Damage."""
    if reading.outcome is Outcome.FUMBLE:
        return Protected(aces=0, damage=damage + 1)
    aces = reading.aces + (reading.outcome is Outcome.CRITICAL)
    return Protected(aces=aces, damage=max(0, damage - aces))


def calls_for_protection(damage: int) -> bool:
    """C23: there is no Protection roll against 0 Damage."""
    return damage > 0
