"""The chance of completing an extended action (N14) with the same roll each time.

The nets come from icepool. Adding them up over many rolls is done on whole-number weights, since
a die with an outcome for every running total is too slow for a live form.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from rolls.engine import extended
from rolls.engine.extended import NOT_STARTED, Ending, Goal, Progress
from rolls.engine.narrative import Terms
from rolls.engine.odds.distribution import CACHE_SIZE
from rolls.engine.odds.narrative import net_weights

MAX_MISSING = 60
MAX_ROLLS_LEFT = 20


@lru_cache(CACHE_SIZE // 8)
def chance_of_finishing(
    dice: int, terms: Terms, goal: Goal, so_far: Progress = NOT_STARTED
) -> Fraction | None:
    """None when what is left is past the two limits above, and too long to work out exactly."""
    if so_far.ending is not None:
        return Fraction(so_far.ending is Ending.COMPLETED)
    missing = goal.needed - so_far.successes
    rolls_left = None if goal.max_rolls is None else goal.max_rolls - so_far.rolls
    if missing > MAX_MISSING or (rolls_left or 0) > MAX_ROLLS_LEFT:
        return None

    weights = net_weights(dice, terms)
    total = sum(weight for _, weight in weights)
    gains: Counter[int] = Counter()
    for net, weight in weights:
        if not extended.is_fatal(net, goal):
            gains[min(missing, extended.gain(net))] += weight
    if rolls_left is None:
        return _eventually(missing, gains, total)
    return _within(rolls_left, missing, gains, total)


def _within(rolls: int, missing: int, gains: Counter[int], total: int) -> Fraction:
    """`ways[m]` out of `total ** n` finish in n rolls when m successes are missing."""
    ways = [1] + [0] * missing
    for _ in range(rolls):
        ways = [ways[0] * total] + [
            sum(weight * ways[m - gain if m > gain else 0] for gain, weight in gains.items())
            for m in range(1, missing + 1)
        ]
    return Fraction(ways[missing], total**rolls)


def _eventually(missing: int, gains: Counter[int], total: int) -> Fraction:
    """The chance with no limit on rolls. A roll that changes nothing can then be ignored."""
    deciding = total - gains.pop(0, 0)
    if not gains:
        return Fraction(0)
    # Every step gains at least 1, so `missing` steps are enough and the division is exact.
    certain = deciding**missing
    ways = [certain]
    for m in range(1, missing + 1):
        ways.append(sum(w * ways[max(0, m - gain)] for gain, w in gains.items()) // deciding)
    return Fraction(ways[missing], certain)
