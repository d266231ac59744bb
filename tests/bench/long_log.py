"""A campaign of 100,000 entries, against one of 100."""

import asyncio
import time
from statistics import median

from tests.bench.client import Browser, roll_and_wait, seated
from tests.bench.figures import MEGABYTE, Figure, ms, percentile, timed

TURNS = 41
EXPORTS = {"CSV": "export/log.csv", "Markdown": "export/log.md", "JSON": "export/campaign.json"}
EXPORT_SECONDS = 25


async def growth(short, long):
    """Two servers with a database each, so that a scan of a whole table would show."""
    async with seated(short.server, short.main) as few, seated(long.server, long.main) as many:
        measures = {
            "Table page": lambda site, table: table[1].fetch(""),
            "Older page of the log": lambda site, table: table[1].fetch(
                f"older?entry={site.middle}"
            ),
            "Roll until the last card": lambda site, table: roll_and_wait(table[1], table),
        }
        for name, measure in measures.items():
            turns = [(await measure(short, few), await measure(long, many)) for _ in range(TURNS)]
            at_few, at_many = map(median, zip(*turns, strict=True))
            yield Figure(
                f"{name}, at 100,000 entries against 100",
                f"{ms(at_many)} against {ms(at_few)}, {at_many / at_few:.2f}×",
                "within 1.2×",
                at_many <= 1.2 * at_few,
            )


async def reading(long):
    player = Browser(long.server, long.main[1])
    pages = {"Statistics": "statistics/", "Search for a word that is nowhere": "log/?q=kraken"}
    for name, path in pages.items():
        seconds = median([await player.fetch(path) for _ in range(3)])
        yield timed(f"{name}, at 100,000 entries", seconds, 0.5)


async def exporting(long):
    """Another table rolls ten times a second meanwhile."""
    gm, process = Browser(long.server, long.main[0]), long.server.process
    async with seated(long.server, long.tables[0]) as table:
        for name, path in EXPORTS.items():
            before = most = process.memory_info().rss
            waits, started = [], time.perf_counter()
            download = asyncio.create_task(gm.fetch(path))
            while not download.done() and time.perf_counter() - started < EXPORT_SECONDS:
                waits.append(await roll_and_wait(table[1], table))
                most = max(most, process.memory_info().rss)
                await asyncio.sleep(0.1)
            took = f"in {download.result():.0f} s" if download.done() else "cut short"
            download.cancel()
            grown, wait = (most - before) / MEGABYTE, percentile(waits, 95)
            yield Figure(
                f"Export of 100,000 entries as {name}: memory, and p95 of a roll meanwhile",
                f"+{grown:.0f} MB, {ms(wait)} ({took})",
                "under 50 MB, 150 ms",
                grown < 50 and wait < 0.15,
            )
