from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from types import MappingProxyType

from rolls.engine import narrative
from rolls.engine.dice import FACES
from rolls.engine.narrative import Outcome, Terms
from rolls.engine.odds.distribution import CACHE_SIZE, Distribution, die

Weights = tuple[tuple[int, int], ...]
"""Each net with its share of the ways in which the dice can fall."""


@dataclass(frozen=True, slots=True)
class NarrativeOdds:
    outcomes: Mapping[Outcome, Fraction]
    karma: Fraction
    """The chance of gaining any."""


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
    ones = dice @ die(int(face == 1) for face in FACES)
    other_die = die(narrative.worth(face, terms) for face in FACES if face != 1)

    def nets_given(count: int) -> Distribution:
        scored = (dice - count) @ other_die
        return scored.map(lambda total: narrative.net_successes(total, count, terms), star=False)

    return tuple(ones.map(nets_given, star=False).simplify().items())
