"""Our thin edge to icepool."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any, TypeAlias, TypeVar

CACHE_SIZE = 2048

T = TypeVar("T")
Distribution: TypeAlias = Any
"""An `icepool.Die`. The library does not publish its types."""


def die(outcomes: Iterable[Any]) -> Distribution:
    """Equally likely outcomes."""
    # Imported on first use: it takes 0.2 s, and most commands never ask for odds.
    from icepool import Die  # type: ignore[import-untyped]

    return Die(list(outcomes))


def chances(distribution: Distribution, outcomes: Iterable[T]) -> Mapping[T, Fraction]:
    """Read-only, because answers are cached and shared."""
    return MappingProxyType({outcome: distribution.probability(outcome) for outcome in outcomes})
