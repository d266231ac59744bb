from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import comb
from types import MappingProxyType

from rolls.engine import narrative
from rolls.engine.dice import FACES
from rolls.engine.narrative import Outcome, Terms
from rolls.engine.odds.distribution import CACHE_SIZE, Weights, die


@dataclass(frozen=True, slots=True)
class NarrativeOdds:
    outcomes: Mapping[Outcome, Fraction]
    karma: Fraction
    """The chance of gaining any karma."""


@lru_cache(CACHE_SIZE)
def narrative_odds(dice: int, terms: Terms) -> NarrativeOdds:
    """`dice` includes the wager."""
    weights = net_weights(dice, terms)
    total = sum(weight for _, weight in weights)
    results = [(narrative.judge(net, terms), weight) for net, weight in weights]
    outcomes = {
        outcome: Fraction(sum(w for result, w in results if result.outcome is outcome), total)
        for outcome in Outcome
    }
    karma = Fraction(sum(weight for result, weight in results if result.karma), total)
    return NarrativeOdds(MappingProxyType(outcomes), karma)


def net_weights(dice: int, terms: Terms) -> Weights:
    # Rolls that differ only in what the net is judged against share one calculation.
    return _net_weights(narrative.pool_size(dice), replace(terms, needed=1, wager=0))


@lru_cache(CACHE_SIZE // 4)
def _net_weights(dice: int, terms: Terms) -> Weights:
    """Settling the number of 1s first leaves a plain sum: far cheaper than tracking both."""
    other_die = _cached_die(tuple(narrative.worth(face, terms) for face in FACES if face != 1))
    weights: Counter[int] = Counter()
    for ones in range(dice + 1):
        placings = comb(dice, ones)
        for scored, ways in ((dice - ones) @ other_die).items():
            weights[narrative.net_successes(scored, ones, terms)] += placings * ways
    return tuple(weights.items())


# A die remembers its sums, so pools of every size share the work.
_cached_die = lru_cache(CACHE_SIZE // 64)(die)
