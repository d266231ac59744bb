"""Small pools, against throwing every face through the resolver."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rolls.engine import carnevale
from rolls.engine.carnevale import Kind, Outcome
from rolls.engine.dice import FACES
from rolls.engine.house_rules import HouseRules
from rolls.engine.odds import CarnevaleQuestion, Pool, carnevale_odds


def throws(pool):
    """Every set of final faces with its chance, re-rolling the first misses allowed."""
    final = Counter()
    for faces in product(FACES, repeat=pool.dice):
        allowed = range(0 if pool.reroll_destiny else 1, pool.dice)
        misses = [i for i in allowed if not carnevale.is_ace(faces[i], pool.target)]
        again = misses[: pool.rerolls]
        for seconds in product(FACES, repeat=len(again)):
            new = dict(zip(again, seconds, strict=True))
            kept = tuple(new.get(i, face) for i, face in enumerate(faces))
            final[kept] += Fraction(1, 10 ** (pool.dice + len(again)))
    return list(final.items())


def tally(pairs):
    total = Counter()
    for value, chance in pairs:
        total[value] += chance
    return dict(total)


def possible(outcomes):
    assert list(outcomes) == list(Outcome)
    return {outcome: chance for outcome, chance in outcomes.items() if chance}


@pytest.mark.parametrize(
    "pool",
    [
        Pool(0, rerolls=2),
        Pool(1, rerolls=1),
        Pool(1, rerolls=1, reroll_destiny=True),
        Pool(3),
        Pool(3, target=-10),
        Pool(3, target=20, rerolls=1),
        Pool(3, target=4, rerolls=5),
        Pool(3, target=5, rerolls=2, reroll_destiny=True),
    ],
)
def test_a_basic_roll_matches_every_throw(pool):
    expected = tally((carnevale.read(faces, pool.target).outcome, p) for faces, p in throws(pool))
    assert possible(carnevale_odds(CarnevaleQuestion(Kind.BASIC, pool)).outcomes) == expected


def test_c1_the_pool_is_clamped():
    def odds(dice):
        return carnevale_odds(CarnevaleQuestion(Kind.BASIC, Pool(dice)))

    assert odds(1_000_000) == odds(10)
    assert odds(-2) == odds(0)


def test_c16_an_opposed_roll_matches_every_pair_of_throws():
    mine, theirs = Pool(2, 6, rerolls=1), Pool(2, 6, rerolls=1, reroll_destiny=True)
    expected = tally(
        (carnevale.read(faces, 6, against=against).outcome, p * q)
        for (faces, p), (against, q) in product(throws(mine), throws(theirs))
    )
    odds = carnevale_odds(CarnevaleQuestion(Kind.OPPOSED, mine, Pool(2, 6, rerolls=1)))
    assert possible(odds.outcomes) == expected


def test_c19_the_defenders_aces_remove_dice_before_the_throw():
    expected = tally(
        (carnevale.read(faces).outcome, p * q)
        for against, q in throws(Pool(2))
        for faces, p in throws(Pool(2 - carnevale.count_aces(against, 7)))
    )
    question = CarnevaleQuestion(Kind.OPPOSED, Pool(2), Pool(2), rules=HouseRules(opposed="dice"))
    assert possible(carnevale_odds(question).outcomes) == expected


@pytest.mark.parametrize("weapon_damage", [-1, 2])
def test_c22_life_lost_matches_every_attack_and_protection(weapon_damage):
    attack, armour = Pool(2, 4, rerolls=1), Pool(2, 8, rerolls=1)

    def lost(faces, saves):
        hit = carnevale.strike(carnevale.read(faces, 4), weapon_damage)
        if hit.damage == 0:
            return hit.unstoppable
        return carnevale.protect(carnevale.read(saves, 8), hit.damage).damage + hit.unstoppable

    expected = tally(
        (lost(faces, saves), p * q)
        for (faces, p), (saves, q) in product(throws(attack), throws(armour))
    )
    question = CarnevaleQuestion(Kind.ATTACK, attack, armour, weapon_damage=weapon_damage)
    assert carnevale_odds(question).life_lost == expected


def test_an_attack_on_unknown_protection_says_nothing_of_life():
    assert carnevale_odds(CarnevaleQuestion(Kind.ATTACK, Pool(3))).life_lost is None
