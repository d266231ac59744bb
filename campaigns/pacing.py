"""Keeps long work, such as an export, from slowing down live play."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
TURN_SECONDS = 0.0005


def paced(items: Iterable[Item]) -> Iterator[Item]:
    """Give other threads the interpreter between items.

    Python would take it from a busy thread only every 5 ms, and a roll needs it back after each
    of its queries.
    """
    started = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - started > TURN_SECONDS:
            time.sleep(0)
            started = time.perf_counter()
