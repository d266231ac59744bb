"""Bring stored JSON from the version that it was written in to today's.

Each format keeps a tuple of steps beside the code that reads it. The first step takes version 1
to 2, the next 2 to 3, and so on, so adding a step is what raises the version.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Step = Callable[[dict[str, Any]], dict[str, Any]]
"""Returns the next version's shape, and leaves its argument as it was."""
AnyStep = TypeVar("AnyStep")


class UnknownVersion(ValueError):
    """The version is newer than this Destino, or is no version at all."""


def current_version(steps: Sequence[object]) -> int:
    return len(steps) + 1


def steps_from(version: object, steps: Sequence[AnyStep]) -> Sequence[AnyStep]:
    """The steps that something written in `version` still has to take."""
    current = current_version(steps)
    if type(version) is not int or not 1 <= version <= current:
        raise UnknownVersion(f"Found version {version!r}, and this Destino reads up to {current}.")
    return steps[version - 1 :]


def upgraded(stored: dict[str, Any], steps: Sequence[Step], key: str = "v") -> dict[str, Any]:
    """`stored` in today's shape. What names no version under `key` is in the first."""
    version = stored.get(key, 1)
    for step in steps_from(version, steps):
        version += 1
        stored = step(stored) | {key: version}
    return stored


def stamped(fields: dict[str, Any], steps: Sequence[Step], key: str = "v") -> dict[str, Any]:
    """`fields` marked with today's version, ready to store."""
    return {key: current_version(steps), **fields}


def listed(value: object, names: Sequence[str]) -> dict[str, Any]:
    """Only the named attributes, so that a new one cannot change a format by accident."""
    return {name: getattr(value, name) for name in names}
