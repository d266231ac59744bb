"""Rolls reaching open tables."""

import asyncio
import random
import time
from contextlib import suppress

from tests.bench.client import Browser, labels, roll_and_wait, seated
from tests.bench.figures import Figure, ms, percentile, timed

WARM_UP = 30
ROLLS = 500
# Rolls a second, and for how many seconds. The first shows what holds when the second does not.
LOADS = ((15, 12), (50, 20))


async def one_table(site):
    """The bare view and the roll take turns, so that both meet the same machine."""
    bare, rolls = [], []
    async with seated(site.server, site.main) as table:
        for number in range(WARM_UP + ROLLS):
            roller = table[number % len(table)]
            bare.append(await roller.roll(next(labels), "/baseline"))
            rolls.append(await roll_and_wait(roller, table))
    baseline, median = percentile(bare[WARM_UP:], 50), percentile(rolls[WARM_UP:], 50)
    yield Figure(
        "Roll until the last of 6 has its card, p50",
        f"{ms(median)}, {median / baseline:.2f}× the baseline's {ms(baseline)}",
        "within 3×",
        median <= 3 * baseline,
    )
    yield timed("The same, p99", percentile(rolls[WARM_UP:], 99), 0.1)


async def many_tables(site):
    process = site.server.process
    seats = [seat for table in site.tables for seat in table]
    # Ten streams first, so that what is loaded only once is not put down to the thousand.
    async with seated(site.server, site.main + site.main[:4]):
        await Browser(site.server, site.main[0]).fetch("")
        await asyncio.sleep(3)
        memory, threads, links = process.memory_info().rss, process.num_threads(), site.links()
        async with seated(site.server, seats) as browsers:
            await asyncio.sleep(5)
            each = (process.memory_info().rss - memory) / len(seats) / 1000
            yield Figure(
                f"{len(seats):,} idle streams, each", f"{each:.1f} KB", "under 40 KB", each < 40
            )
            now_threads, now_links = process.num_threads(), site.links()
            yield Figure(
                "Threads and database connections, from 10 streams to 1,010",
                f"{threads} to {now_threads}, and {links} to {now_links}",
                "no growth",
                now_threads <= threads and now_links <= links,
            )
            tables = [browsers[first : first + 5] for first in range(0, len(browsers), 5)]
            for rate, seconds in LOADS:
                yield await _under_load(tables, process, rate, seconds)


async def _under_load(tables, process, rate, seconds):
    """Rolls leave at random moments whatever the server is doing, and are timed from those."""
    chance, begins = random.Random(8), time.perf_counter() + 0.1

    async def roll(label, table, due):
        await asyncio.sleep(due - time.perf_counter())
        with suppress(AssertionError):  # A roll that is refused counts as lost.
            await chance.choice(table).roll(label)

    plan = [
        (next(labels), chance.choice(tables), begins + chance.uniform(0, seconds))
        for _ in range(rate * seconds)
    ]
    cpu_before = sum(process.cpu_times()[:2])
    await asyncio.gather(*(roll(*planned) for planned in plan))
    await asyncio.sleep(3)
    cpu = (sum(process.cpu_times()[:2]) - cpu_before) / len(plan)
    copies = [len(browser.arrivals[label]) for label, table, _ in plan for browser in table]
    lost, twice = copies.count(0), sum(count > 1 for count in copies)
    waits = [
        max(min(browser.arrivals[label], default=float("inf")) for browser in table) - due
        for label, table, due in plan
    ]
    median, p95 = percentile(waits, 50), percentile(waits, 95)
    return Figure(
        f"{len(tables)} tables of 5, {rate} rolls a second, p95",
        f"{ms(p95)} (p50 {ms(median)}, CPU {ms(cpu)} a roll), {lost} lost, {twice} twice",
        "under 150 ms, none, none",
        p95 < 0.15 and not lost and not twice,
    )
