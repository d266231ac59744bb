from hypothesis import given, settings
from hypothesis import strategies as st

from rolls.engine.extended import Adjustment, Ending, Goal, Progress, progress, standings


def test_n14_successes_gather_until_they_reach_the_number():
    assert progress([2, 1], Goal(5)) == Progress(3, 2)
    assert progress([2, 1, 3], Goal(5)) == Progress(6, 3, Ending.COMPLETED)


def test_n14_by_default_a_botch_takes_nothing_away_and_ends_nothing():
    assert progress([2, -3, 0], Goal(5)) == Progress(2, 3)


def test_n14_a_botch_ends_an_action_that_says_so_but_a_failure_does_not():
    goal = Goal(5, ends_on_botch=True)
    assert progress([2, 0], goal) == Progress(2, 2)
    assert progress([2, -1], goal) == Progress(2, 2, Ending.BOTCHED)


def test_n14_the_last_allowed_roll_can_still_complete_or_botch():
    goal = Goal(4, max_rolls=2, ends_on_botch=True)
    assert progress([2, 1], goal).ending is Ending.OUT_OF_ROLLS
    assert progress([2, 2], goal).ending is Ending.COMPLETED
    assert progress([2, -1], goal).ending is Ending.BOTCHED


def test_a_reopened_action_goes_on_from_its_totals():
    goal = Goal(5, ends_on_botch=True)
    botched = progress([2, -1], goal)
    assert progress([], goal, start=botched) == Progress(2, 2)
    assert progress([3], goal, start=botched) == Progress(5, 3, Ending.COMPLETED)


@settings(derandomize=True)
@given(
    nets=st.lists(st.integers(-3, 5), max_size=8),
    goal=st.builds(Goal, st.integers(1, 12), st.none() | st.integers(1, 6), st.booleans()),
)
def test_only_the_rolls_up_to_the_end_count(nets, goal):
    reached = progress(nets, goal)
    counted = nets[: reached.rolls]
    assert reached == progress(counted, goal)
    assert reached.successes == sum(net for net in counted if net > 0)
    assert progress(counted[:-1], goal).ending is None
    assert [Progress(), *standings(counted, goal)][-1] == reached


def test_a_roll_that_was_made_still_counts_once_the_goal_is_lowered():
    assert list(standings([3, 4], Goal(2)))[-1] == Progress(7, 2, Ending.COMPLETED)


def test_an_adjustment_is_no_roll_stops_at_zero_and_lifts_a_botch():
    steps = [2, -1, Adjustment(1), Adjustment(-9)]
    assert list(standings(steps, Goal(5, ends_on_botch=True))) == [
        Progress(2, 1),
        Progress(2, 2, Ending.BOTCHED),
        Progress(3, 2),
        Progress(0, 2),
    ]
