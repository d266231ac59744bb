"""What a void does to a number: it becomes what it would be had that entry never happened."""

from collections.abc import Iterable
from typing import NamedTuple


class Asked(NamedTuple):
    """A change as it was asked for, before any limit cut it short."""

    by: int
    entry_id: int | None


class Refund(NamedTuple):
    asked: int
    """The opposite of what the entry did at the time."""
    by: int
    """What is left of that once the later changes are counted again."""

    @classmethod
    def of(cls, *, applied: int, with_entry: int, without_entry: int) -> "Refund":
        by = without_entry - with_entry
        # A change that a limit stopped at the time can count once an earlier one is voided.
        return cls(max(-applied, by, key=abs), by)


def replayed(
    start: int, limit: int, changes: Iterable[Asked], *, without: int | None = None
) -> int:
    value = start
    for by, entry_id in changes:
        if without is None or entry_id != without:
            value = max(0, min(limit, value + by))
    return value
