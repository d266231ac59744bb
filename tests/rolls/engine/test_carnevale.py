import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolls.engine import carnevale
from rolls.engine.carnevale import Outcome
from rolls.engine.errors import RuleError

LINES = (Path(__file__).parents[2] / "data/cases/resolve.jsonl").read_text("utf-8").splitlines()
CASES = [case for case in map(json.loads, LINES) if case["input"]["ruleset"] == "carnevale"]

seeded = settings(derandomize=True, deadline=None)
throws = st.lists(st.integers(1, 10), max_size=10)
targets = st.integers(-10, 20)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rule']} {case['case']}")
def test_a_worked_example_reads_as_written(case):
    asked = case["input"]
    reading = carnevale.read(
        asked["faces"], asked.get("target", 7), against=asked.get("against", ())
    )
    got = {"outcome": reading.outcome, "aces": reading.aces}
    if asked["kind"] == "attack":
        got["damage"] = carnevale.strike(reading, asked.get("weapon_damage", 0)).damage
    if asked["kind"] == "protection":
        protected = carnevale.protect(reading, asked["damage"])
        got |= {"aces": protected.aces, "damage": protected.damage}
    assert {key: got[key] for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize(("parts", "dice"), [((9, 3, -4), 8), ((2, -5, 4), 1), ((9, 3), 10)])
def test_c1_a_pool_is_added_up_before_its_one_clamp(parts, dice):
    assert carnevale.pool_size(*parts) == dice


@seeded
@given(targets)
def test_c2_a_ten_is_always_an_ace_and_a_one_never(target):
    assert carnevale.is_ace(10, target)
    assert not carnevale.is_ace(1, target)


def test_c3_a_lone_die_is_the_destiny_die_and_scores_like_any_other():
    assert carnevale.read([1]).outcome is Outcome.FUMBLE
    assert carnevale.read([7]) == carnevale.Reading(Outcome.SUCCESS, 1)


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [([10, 7], "critical"), ([10, 6], "success"), ([1, 7], "success"), ([2, 1], "failure")],
)
def test_c5_the_destiny_die_and_the_aces_decide_the_outcome(faces, outcome):
    assert carnevale.read(faces).outcome == outcome


@seeded
@given(st.integers(1, 10), throws, targets)
def test_the_order_of_the_ordinary_dice_does_not_matter(destiny, others, target):
    in_order = carnevale.read([destiny, *sorted(others)], target)
    assert carnevale.read([destiny, *others], target) == in_order


@seeded
@given(throws, throws, targets)
def test_an_opponent_never_helps(faces, against, target):
    opposed, alone = carnevale.read(faces, target, against=against), carnevale.read(faces, target)
    assert 0 <= opposed.aces <= alone.aces
    assert list(Outcome).index(opposed.outcome) <= list(Outcome).index(alone.outcome)


@seeded
@given(throws, st.integers(1, 20))
def test_only_a_fumbled_protection_roll_adds_damage(faces, damage):
    reading = carnevale.read(faces)
    left = carnevale.protect(reading, damage).damage
    assert left >= 0
    assert (left > damage) == (reading.outcome is Outcome.FUMBLE)


@pytest.mark.parametrize(("other_dice", "will"), [(10, 1), (9, 2), (-1, 1), (-1, 2), (-2, 2)])
def test_c26_will_that_adds_no_die_is_refused(other_dice, will):
    with pytest.raises(RuleError, match="will_adds_no_die"):
        carnevale.check_will(will, other_dice=other_dice)


@pytest.mark.parametrize(
    ("stat", "rating", "penalty"),
    [
        *[(stat, 4, -1) for stat in ("move", "dexterity", "attack", "mind")],
        ("protection", 4, 0),
        ("command", 4, 0),
        ("attack", 1, 0),
        ("attack", 0, 0),
    ],
)
def test_c27_a_stun_lowers_four_stats_but_never_below_one(stat, rating, penalty):
    assert carnevale.stun_penalty(stat, rating, stunned=True) == penalty
    assert carnevale.stun_penalty(stat, rating, stunned=False) == 0
