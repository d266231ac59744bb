import json
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolls.engine import narrative
from rolls.engine.errors import RuleError
from rolls.engine.house_rules import HouseRules
from rolls.engine.narrative import Band, Die, Grade, Outcome, Terms, explain, resolve

LINES = (Path(__file__).parents[2] / "data/cases/resolve.jsonl").read_text("utf-8").splitlines()
CASES = [case for case in map(json.loads, LINES) if case["input"]["ruleset"] == "narrative"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rule']} {case['case']}")
def test_a_worked_example_resolves_as_written(case):
    asked = {key: value for key, value in case["input"].items() if key != "ruleset"}
    faces, rules = asked.pop("faces"), HouseRules(**asked.pop("house_rules", {}))
    assert asdict(resolve(faces, Terms(**asked, rules=rules))) == case["expect"]


def test_n1_the_pool_is_a_sum_from_1_to_30():
    assert narrative.pool_size(4, 3, -1, 2) == 8
    assert (narrative.pool_size(1), narrative.pool_size(30)) == (1, 30)


@pytest.mark.parametrize("parts", [(2, -2), (30, 1)])
def test_n1_any_other_pool_is_refused(parts):
    with pytest.raises(RuleError, match="pool_out_of_range"):
        narrative.pool_size(*parts)


def test_n2_each_difficulty_has_its_word():
    expected = [Band.EASY] * 4 + [Band.NORMAL] + [Band.HARD] * 2 + [Band.VERY_HARD] * 2
    assert [narrative.band(difficulty) for difficulty in range(2, 11)] == expected


@pytest.mark.parametrize("difficulty", [1, 11])
def test_n2_a_difficulty_off_the_scale_is_refused(difficulty):
    with pytest.raises(RuleError, match="difficulty_out_of_range"):
        Terms(difficulty)


def test_n3_a_die_equal_to_the_difficulty_succeeds_unless_it_must_exceed():
    assert resolve([6, 7, 8], Terms(7)).successes == 2
    assert resolve([6, 7, 8], Terms(7, rules=HouseRules(must_exceed=True))).successes == 1


def test_n4_only_a_primary_skill_doubles_its_tens():
    assert resolve([10, 10, 9], Terms(primary=True)).successes == 5
    assert resolve([10, 10, 9], Terms()).successes == 3


def test_n5_a_specialty_ignores_as_many_ones_as_its_rating():
    assert [resolve([1, 1, 8, 8], Terms(specialty=n)).successes for n in range(4)] == [0, 1, 2, 2]


def test_n6_tens_are_doubled_before_ones_cancel():
    assert resolve([10, 1], Terms(primary=True)).successes == 1


def test_n7_the_net_gives_the_grade():
    grades = [resolve([8] * net + [3], Terms()).grade for net in range(5)]
    assert grades == [None, Grade.DONE, Grade.GOOD, Grade.PERFECT, Grade.PERFECT]


def test_n8_a_ten_is_a_flourish_only_on_a_roll_that_succeeds():
    assert resolve([10, 8, 1], Terms()).flourish
    assert not resolve([10, 1], Terms()).flourish
    assert not resolve([9, 9], Terms()).flourish


def test_n9_a_net_below_zero_is_a_botch_even_with_a_success_rolled():
    assert resolve([1, 7], Terms()).outcome is Outcome.FAILURE
    result = resolve([1, 1, 7], Terms())
    assert (result.outcome, result.botches) == (Outcome.BOTCH, 1)


@pytest.mark.parametrize(
    ("rule", "karma"), [("one", [0, 0, 1, 1, 1, 1]), ("scaled", [0, 0, 1, 2, 3, 3])]
)
def test_n10_and_n11_three_botches_bring_karma_and_never_more_than_three(rule, karma):
    terms = Terms(rules=HouseRules(karma=rule))
    assert [resolve([1] * ones, terms).karma for ones in range(1, 7)] == karma


def test_n12_a_wager_is_lost_unless_the_roll_succeeds():
    lost = [resolve(faces, Terms(wager=2)).conviction_lost for faces in ([8, 3], [3, 3], [1, 3])]
    assert lost == [0, 2, 2]


def test_n12_nobody_wagers_more_than_they_hold():
    narrative.check_wager(2, held=2)
    with pytest.raises(RuleError, match="wager_above_held"):
        narrative.check_wager(3, held=2)


def test_n13_falling_short_of_the_number_is_a_failure_that_keeps_its_count():
    result = resolve([10, 8, 2], Terms(needed=3, wager=1))
    assert (result.outcome, result.successes, result.conviction_lost) == (Outcome.FAILURE, 2, 1)


def test_a_one_cancels_the_lowest_success_first():
    assert explain([10, 1, 7, 1, 4], Terms(primary=True, specialty=1)) == (
        Die(10, worth=2),
        Die(1, ignored=True),
        Die(7, worth=1, cancelled_by=(3,)),
        Die(1, cancels=2),
        Die(4),
    )


seeded = settings(derandomize=True, max_examples=200)
faces = st.lists(st.integers(1, 10) | st.sampled_from([1, 10]), min_size=1, max_size=30)
terms = st.builds(
    Terms,
    difficulty=st.integers(2, 10),
    primary=st.booleans(),
    specialty=st.integers(0, 4),
    needed=st.integers(1, 5),
    wager=st.integers(0, 3),
    rules=st.builds(
        HouseRules, must_exceed=st.booleans(), karma=st.sampled_from(["one", "scaled"])
    ),
)


def net(faces, terms):
    result = resolve(faces, terms)
    return result.successes - result.botches


@seeded
@given(faces, terms)
def test_the_order_of_the_dice_does_not_matter(faces, terms):
    assert resolve(faces, terms) == resolve(sorted(faces), terms)


@seeded
@given(faces, terms)
def test_a_higher_face_or_a_better_skill_never_hurts(faces, terms):
    before = net(faces, terms)
    assert net([min(10, faces[0] + 1), *faces[1:]], terms) >= before
    assert net(faces, replace(terms, primary=True)) >= before
    assert net(faces, replace(terms, specialty=terms.specialty + 1)) >= before


@seeded
@given(faces, terms)
def test_the_explanation_adds_up_to_the_result(faces, terms):
    dice, result = explain(faces, terms), resolve(faces, terms)
    assert [die.face for die in dice] == faces
    assert sum(die.worth - len(die.cancelled_by) for die in dice) == result.successes
    assert sum(die.is_botch for die in dice) == result.botches
    assert sum(die.ignored for die in dice) == min(terms.specialty, faces.count(1))


@seeded
@given(faces, terms)
def test_a_one_and_the_die_it_cancels_point_at_each_other(faces, terms):
    dice = explain(faces, terms)
    forward = {(i, die.cancels) for i, die in enumerate(dice) if die.cancels is not None}
    assert forward == {(one, i) for i, die in enumerate(dice) for one in die.cancelled_by}
    assert all(len(die.cancelled_by) <= die.worth for die in dice)
