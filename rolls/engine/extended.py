"""N14: an action that gathers successes over several rolls.

Progress is derived from the nets of the rolls that count, so voiding one or changing the goal
needs no bookkeeping. A roll's net is its successes less its botches.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum


class Ending(StrEnum):
    COMPLETED = "completed"
    BOTCHED = "botched"
    OUT_OF_ROLLS = "out_of_rolls"


@dataclass(frozen=True, slots=True)
class Goal:
    needed: int
    max_rolls: int | None = None
    ends_on_botch: bool = False


@dataclass(frozen=True, slots=True)
class Progress:
    successes: int = 0
    rolls: int = 0
    ending: Ending | None = None


@dataclass(frozen=True, slots=True)
class Adjustment:
    """Successes that the GM adds or takes away. It is no roll, and it lifts a botch's ending."""

    by: int


NOT_STARTED = Progress()


def gain(net: int) -> int:
    return max(0, net)


def is_fatal(net: int, goal: Goal) -> bool:
    return goal.ends_on_botch and net < 0


def standing(successes: int, rolls: int, goal: Goal) -> Progress:
    """Where these totals leave an action that no botch has ended."""
    if successes >= goal.needed:
        return Progress(successes, rolls, Ending.COMPLETED)
    if goal.max_rolls is not None and rolls >= goal.max_rolls:
        return Progress(successes, rolls, Ending.OUT_OF_ROLLS)
    return Progress(successes, rolls)


def advance(so_far: Progress, net: int, goal: Goal) -> Progress:
    """One more roll. Nothing counts after the end."""
    if so_far.ending is not None:
        return so_far
    if is_fatal(net, goal):
        return Progress(so_far.successes, so_far.rolls + 1, Ending.BOTCHED)
    return standing(so_far.successes + gain(net), so_far.rolls + 1, goal)


def progress(nets: Iterable[int], goal: Goal, *, start: Progress = NOT_STARTED) -> Progress:
    """`start` holds totals to go on from, such as those of an action that was reopened."""
    so_far = standing(start.successes, start.rolls, goal)
    for net in nets:
        so_far = advance(so_far, net, goal)
    return so_far


def standings(steps: Iterable[int | Adjustment], goal: Goal) -> Iterator[Progress]:
    """Where each net or adjustment of an action that was really played left it.

    Unlike in `progress`, every roll counts: it was made while the action was open, even if the
    goal has changed since.
    """
    so_far = NOT_STARTED
    for step in steps:
        if isinstance(step, Adjustment):
            so_far = standing(max(0, so_far.successes + step.by), so_far.rolls, goal)
        else:
            so_far = advance(replace(so_far, ending=None), step, goal)
        yield so_far
