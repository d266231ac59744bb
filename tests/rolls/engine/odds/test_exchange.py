from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rolls.engine import carnevale
from rolls.engine.carnevale import Kind, Outcome
from rolls.engine.dice import FACES
from rolls.engine.exchange.state import Attack, Declaration, Exchange, Fighter, Need, Side
from rolls.engine.odds import CarnevaleQuestion, Pool, carnevale_odds, question_for


def side(*thrown, need=None, **more):
    return Side(Fighter(rating=3, expertise=2), next=need, thrown=thrown, **more)


def outcomes(state):
    return {key: p for key, p in carnevale_odds(question_for(state)).outcomes.items() if p}


def shares(readings):
    seen = Counter(reading.outcome for reading in readings)
    return {outcome: Fraction(count, seen.total()) for outcome, count in seen.items()}


def test_an_attack_meets_protection_less_penetration_with_its_re_rolls():
    attacker = Side(Fighter(rating=4, expertise=1), Declaration(modifier=1), Need.THROW)
    state = Exchange(Kind.ATTACK, (attacker,), target=5, attack=Attack(damage=1, penetration=-2))
    assert question_for(state, protection=Fighter(rating=5, expertise=2)) == CarnevaleQuestion(
        Kind.ATTACK, Pool(5, 5, rerolls=1), Pool(3, rerolls=2), weapon_damage=1
    )


def test_at_a_re_roll_prompt_only_the_misses_can_still_change():
    state = Exchange(Kind.BASIC, (side(1, 3, 4, need=Need.REROLL),))
    assert outcomes(state) == shares(carnevale.read([1, *new]) for new in product(FACES, FACES))


def test_a_chosen_destiny_die_falls_again_beside_the_aces_kept():
    state = Exchange(Kind.BASIC, (side(8, 9, 2, need=Need.RETHROW, rerolled=(0,)),))
    assert outcomes(state) == shares(carnevale.read([new, 9, 2]) for new in FACES)


def test_an_opponent_who_has_thrown_counts_as_thrown():
    state = Exchange(Kind.OPPOSED, (side(10, 8, 9), side(2, 8, 9, need=Need.REROLL)))
    expected = shares(carnevale.read([10, 8, 9], against=[new, 8, 9]) for new in FACES)
    assert outcomes(state) == expected


@pytest.mark.parametrize(
    ("rule", "outcome"), [("aces", Outcome.FAILURE), ("dice", Outcome.SUCCESS)]
)
def test_c19_aces_that_took_dice_away_are_not_subtracted_as_well(rule, outcome):
    state = Exchange(Kind.OPPOSED, (side(8), side(8, 9, 2)), opposed_rule=rule)
    assert outcomes(state) == {outcome: 1}
