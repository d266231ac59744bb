"""The odds of plain pools. Re-rolls go to misses and a Parry to Aces, as many as are allowed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import comb
from types import MappingProxyType

from rolls.engine import carnevale
from rolls.engine.carnevale import DEFAULT_TARGET, Kind, Outcome, Reading
from rolls.engine.dice import FACES, SIDES
from rolls.engine.house_rules import DEFAULT_RULES, HouseRules
from rolls.engine.odds.distribution import CACHE_SIZE, Distribution, Weights, chances, combine, die


@dataclass(frozen=True, slots=True)
class Pool:
    """One side's throw. C1's clamp is applied here, so `dice` may be the raw sum."""

    dice: int
    target: int = DEFAULT_TARGET
    rerolls: int = 0
    reroll_destiny: bool = False
    kept_aces: int = 0
    """Midway through a roll: the Aces that stay on the table, while `dice` are thrown again."""
    kept_destiny: int | None = None
    has_destiny: bool = True
    forced_rerolls: int = 0
    """How many ordinary Aces of the first throw the other side has thrown again."""
    most_aces: int | None = None
    """A limit on the Aces that count, for a defender."""
    freed_by: "Pool | None" = None
    """The other side's earlier roll. If it has no Ace, every ordinary miss is re-rolled."""


@dataclass(frozen=True, slots=True)
class CarnevaleQuestion:
    kind: Kind
    pool: Pool
    against: Pool | None = None
    """The defender of an opposed roll, or the Protection of an attack's target."""
    weapon_damage: int = 0
    damage: int = 0
    """The Damage that a Protection roll is made against."""
    rules: HouseRules = DEFAULT_RULES


@dataclass(frozen=True, slots=True)
class CarnevaleOdds:
    outcomes: Mapping[Outcome, Fraction]
    life_lost: Mapping[int, Fraction] | None
    """Set only for a Protection roll, or an attack whose target's Protection is known."""

    @property
    def success(self) -> Fraction:
        return sum(
            (chance for outcome, chance in self.outcomes.items() if outcome.succeeded), Fraction()
        )

    @property
    def mean_life_lost(self) -> Fraction:
        return sum((lost * chance for lost, chance in (self.life_lost or {}).items()), Fraction())


@lru_cache(CACHE_SIZE)
def carnevale_odds(question: CarnevaleQuestion) -> CarnevaleOdds:
    readings, against = _readings_for(question), question.against
    lost = None
    if question.kind is Kind.PROTECTION:
        lost = _damage_left(readings, question.damage)
    elif question.kind is Kind.ATTACK and against is not None:
        lost = _life_lost(readings, question.weapon_damage, _readings(against))
    return CarnevaleOdds(
        outcomes=chances(readings.map(lambda outcome, _aces: outcome, star=True), Outcome),
        life_lost=None if lost is None else chances(lost, lost.outcomes()),
    )


@lru_cache(CACHE_SIZE // 8)
def reading_odds(question: CarnevaleQuestion) -> Mapping[Reading, Fraction]:
    """The chance of each reading that the roller's dice can have."""
    readings = _readings_for(question)
    found = chances(readings, readings.outcomes())
    return MappingProxyType({Reading(*pair): chance for pair, chance in found.items() if chance})


def _readings_for(question: CarnevaleQuestion) -> Distribution:
    if question.kind is Kind.OPPOSED and question.against is not None:
        return _opposed(question.pool, question.against, question.rules)
    return _readings(question.pool)


@lru_cache(CACHE_SIZE // 4)
def _one_throw(dice: int, target: int) -> Weights:
    """Each number of Aces, with the ways in which these dice can show it."""
    hits = carnevale.count_aces(FACES, target)
    misses = SIDES - hits
    return tuple((n, comb(dice, n) * hits**n * misses ** (dice - n)) for n in range(dice + 1))


@lru_cache(CACHE_SIZE // 8)
def _aces(pool: Pool) -> Distribution:
    """C6: the Aces of a pool with no Destiny die, each die being re-rolled at most once."""
    dice = carnevale.pool_size(pool.dice)
    # Tallying whole weights is several times quicker than a die for each first throw.
    weights: Counter[int] = Counter()
    for first, ways in _one_throw(dice, pool.target):
        forced, misses = min(pool.forced_rerolls, first), min(pool.rerolls, dice - first)
        again = forced + misses
        for second, more_ways in _one_throw(again, pool.target):
            aces = pool.kept_aces + first - forced + second
            counted = aces if pool.most_aces is None else min(aces, pool.most_aces)
            weights[counted] += ways * more_ways * SIDES ** (dice - again)
    return die(weights)


@lru_cache(CACHE_SIZE // 8)
def _throws(pool: Pool) -> Distribution:
    """Pairs of the Destiny die's face (0 when there is none) and the Aces in all."""
    dice = carnevale.pool_size(pool.dice)
    if pool.freed_by is not None:
        usual = replace(pool, freed_by=None)
        # C7 and C34: the Destiny die is never freed, so it still needs a re-roll of its own.
        with_destiny = pool.reroll_destiny and pool.rerolls > 0
        freed = replace(usual, rerolls=carnevale.MAX_DICE, reroll_destiny=with_destiny)
        resisted = _aces(pool.freed_by).map(bool, star=False)
        return resisted.map(lambda held: _throws(usual if held else freed), star=False)
    if pool.kept_destiny or dice == 0 or not pool.has_destiny:
        return _aces(pool).map(lambda aces: (pool.kept_destiny or 0, aces), star=False)

    def beside(destinies: Iterable[int], rerolls: int) -> Distribution:
        return combine(
            lambda destiny, aces: (destiny, aces + carnevale.is_ace(destiny, pool.target)),
            die(destinies),
            _aces(replace(pool, dice=dice - 1, rerolls=rerolls)),
        )

    if not (pool.reroll_destiny and pool.rerolls):
        return beside(FACES, pool.rerolls)
    second_try = beside(FACES, pool.rerolls - 1)  # C7: the Destiny die uses one of the re-rolls.
    return die(
        beside([face], pool.rerolls) if carnevale.is_ace(face, pool.target) else second_try
        for face in FACES
    )


def _read(throw: tuple[int, int], opposing_aces: int) -> tuple[Outcome, int]:
    """A reading as an (outcome, Aces) pair, since icepool sorts its outcomes."""
    destiny, aces = throw
    reading = carnevale.read_aces(destiny or None, aces, opposing_aces=opposing_aces)
    return reading.outcome, reading.aces


@lru_cache(CACHE_SIZE // 8)
def _readings(pool: Pool) -> Distribution:
    return combine(_read, _throws(pool), die([0]))


def _opposed(pool: Pool, defender: Pool, rules: HouseRules) -> Distribution:
    """C16 and C19: the defender's Aces cancel Aces, or remove dice under the `dice` option.

    All of the defender's dice are ordinary.
    """
    if rules.opposed == "aces":
        return combine(_read, _throws(pool), _aces(defender))
    dice = carnevale.pool_size(pool.dice)
    return _aces(defender).map(
        lambda aces: _readings(replace(pool, dice=carnevale.dice_left(dice, aces))), star=False
    )


def _damage_left(protection: Distribution, damage: int) -> Distribution:
    """C20 and C23: the Damage left after Protection, which is not rolled against 0 Damage."""
    if not carnevale.calls_for_protection(damage):
        return die([0])
    return protection.map(
        lambda outcome, aces: carnevale.protect(Reading(outcome, aces), damage).damage, star=True
    )


def _life_lost(attack: Distribution, weapon_damage: int, protection: Distribution) -> Distribution:
    """C22: the target loses the Damage that gets through, and 1 more Life on a Critical.

    What a Fumble costs the attacker is not counted.
    """

    def lost(outcome: Outcome, aces: int) -> Distribution:
        hit = carnevale.strike(Reading(outcome, aces), weapon_damage)
        return _damage_left(protection, hit.damage) + hit.unstoppable

    return attack.map(lost, star=True)
