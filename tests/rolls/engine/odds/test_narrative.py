from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rolls.engine.dice import FACES
from rolls.engine.errors import RuleError
from rolls.engine.extended import Ending, Goal, Progress, progress
from rolls.engine.house_rules import HouseRules
from rolls.engine.narrative import Outcome, Terms, resolve
from rolls.engine.odds import chance_of_finishing, narrative_odds

TERMS = [
    Terms(),
    Terms(difficulty=2, needed=3),
    Terms(difficulty=10, primary=True, needed=2),
    Terms(difficulty=8, primary=True, specialty=1, wager=1),
    Terms(difficulty=10, rules=HouseRules(must_exceed=True, karma="scaled")),
]


@pytest.mark.parametrize("terms", TERMS)
@pytest.mark.parametrize("dice", [1, 2, 4])
def test_the_odds_match_resolving_every_throw(dice, terms):
    results = [resolve(faces, terms) for faces in product(FACES, repeat=dice)]
    seen = Counter(result.outcome for result in results)
    odds = narrative_odds(dice, terms)
    assert odds.outcomes == {outcome: Fraction(seen[outcome], 10**dice) for outcome in Outcome}
    assert odds.karma == Fraction(sum(result.karma > 0 for result in results), 10**dice)


def test_thirty_dice_are_still_exact():
    odds = narrative_odds(30, Terms(primary=True, needed=60))
    assert odds.outcomes[Outcome.SUCCESS] == Fraction(1, 10**30)


def test_a_pool_past_the_limit_is_refused_before_any_work():
    with pytest.raises(RuleError, match="pool_out_of_range"):
        narrative_odds(1_000_000, Terms())


def test_a_shared_answer_cannot_be_changed():
    with pytest.raises(TypeError):
        narrative_odds(3, Terms()).outcomes[Outcome.BOTCH] = Fraction(0)


@pytest.mark.parametrize("ends_on_botch", [False, True])
@pytest.mark.parametrize(("dice", "rolls", "needed"), [(1, 4, 3), (2, 2, 3), (2, 1, 5), (3, 1, 1)])
def test_finishing_matches_playing_out_every_throw(dice, rolls, needed, ends_on_botch):
    terms, goal = Terms(primary=True), Goal(needed, rolls, ends_on_botch)
    results = [resolve(faces, terms) for faces in product(FACES, repeat=dice)]
    nets = [result.successes - result.botches for result in results]
    finished = sum(
        progress(run, goal).ending is Ending.COMPLETED for run in product(nets, repeat=rolls)
    )
    assert chance_of_finishing(dice, terms, goal) == Fraction(finished, len(nets) ** rolls)


def test_with_no_limit_only_a_botch_or_an_impossible_roll_stops_an_action():
    assert chance_of_finishing(3, Terms(), Goal(12)) == 1
    assert chance_of_finishing(1, Terms(), Goal(3, ends_on_botch=True)) == Fraction(5, 6) ** 3
    assert chance_of_finishing(3, TERMS[-1], Goal(1)) == 0


def test_an_unlimited_action_is_the_limit_of_ever_longer_ones():
    terms = Terms(difficulty=4, primary=True)
    unlimited = chance_of_finishing(4, terms, Goal(7, None, ends_on_botch=True))
    long = chance_of_finishing(4, terms, Goal(7, 20, ends_on_botch=True))
    assert 0 < unlimited - long < Fraction(1, 10**12)


def test_finishing_counts_from_the_progress_made():
    goal = Goal(10, max_rolls=5)
    assert chance_of_finishing(1, Terms(), goal, Progress(9, 3)) == Fraction(3, 4)
    assert chance_of_finishing(1, Terms(), goal, Progress(10, 4, Ending.COMPLETED)) == 1
    assert chance_of_finishing(1, Terms(), goal, Progress(9, 5, Ending.OUT_OF_ROLLS)) == 0


@pytest.mark.parametrize("goal", [Goal(61), Goal(5, max_rolls=21)])
def test_a_very_long_action_gets_no_figure(goal):
    assert chance_of_finishing(30, Terms(), goal) is None
