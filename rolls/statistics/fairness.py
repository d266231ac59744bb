"""Pearson's chi-squared test on the ten faces."""

from collections.abc import Sequence
from math import erfc, exp, pi, sqrt

from rolls.engine.dice import SIDES

# The usual condition for trusting the test: at least five of each face expected.
FEWEST_DICE = 5 * SIDES


def chance_of_being_this_uneven(counts: Sequence[int]) -> float | None:
    """How often fair dice stray at least this far from even. None with too few dice to say."""
    if sum(counts) < FEWEST_DICE:
        return None
    expected = sum(counts) / SIDES
    x = sum((count - expected) ** 2 for count in counts) / expected
    # The tail for nine degrees of freedom has this closed form.
    series = 1 + x / 3 + x**2 / 15 + x**3 / 105
    return min(1.0, erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * series)
