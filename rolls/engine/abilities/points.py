"""Asking the table what a character's abilities do at one point of an exchange."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from rolls.engine.abilities.fight import Fight
from rolls.engine.abilities.table import ABILITIES, GRANTED_CAP, Held, Point


class Shift(NamedTuple):
    """A change to a number that names its source, so that a card can be worded from it."""

    source: str
    amount: int


def in_force(
    own: Iterable[Held], granted: Iterable[Held] = (), switched_off: Collection[str] = ()
) -> tuple[Held, ...]:
    """C29: a granted number adds to the sheet's, up to 3 or the highest single one."""
    numbers: dict[str, list[int]] = {}
    for key, x in (*(each for each in own if each.key not in switched_off), *granted):
        numbers.setdefault(key, []).append(x)
    return tuple(
        Held(key, min(sum(xs), max(GRANTED_CAP, *xs)) if ABILITIES[key].capped else sum(xs))
        for key, xs in numbers.items()
    )


def applying(held: Iterable[Held], fight: Fight) -> tuple[Held, ...]:
    return tuple(each for each in held if ABILITIES[each.key].when(fight))


def shifts_at(point: Point, held: Iterable[Held], fight: Fight) -> tuple[Shift, ...]:
    return tuple(
        Shift(key, ABILITIES[key].gives(x, fight))
        for key, x in applying(held, fight)
        if ABILITIES[key].point is point
    )


def total(shifts: Iterable[Shift]) -> int:
    return sum(shift.amount for shift in shifts)
