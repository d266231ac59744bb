import argparse
import asyncio
import os
import platform
import resource
import signal
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.bench import live, long_log, matchups, page, tools
from tests.bench.figures import MEGABYTE, Figure
from tests.bench.site import Site, start_up
from tests.config.installation import Installation
from tests.postgres import Postgres, create_database

PARTS = ("start", "roll", "load", "log", "export", "odds", "matchup", "import", "page")
OPEN_FILES = 4096


async def measure(parts, folder, new_database, stack):
    if "start" in parts:
        fresh = stack.enter_context(Installation(folder / "fresh", DATABASE_URL=new_database()))
        (first, _), (again, memory) = start_up(fresh), start_up(fresh)
        ready = f"{again:.1f} s ({first:.1f} s the first time)"
        yield Figure("From the command to a first page", ready, "under 3 s", max(first, again) < 3)
        yield Figure(
            "Idle server", f"{memory / MEGABYTE:.0f} MB", "under 100 MB", memory < 100 * MEGABYTE
        )
    if "odds" in parts:
        for figure in tools.odds_in_the_engine():
            yield figure

    if "matchup" in parts:
        for figure in matchups.in_a_process_of_its_own(folder / "matchup", new_database()):
            yield figure

    def site(name, tables, entries):
        made = Site(folder / name, new_database(), tables=tables, entries=entries)
        return stack.enter_context(made)

    if not set(parts) - {"start", "odds", "matchup"}:
        return
    short = site("short", 200 if "load" in parts else 0, 100)
    long = site("long", 1, 100_000) if {"log", "export"} & set(parts) else None
    for each in filter(None, (short, long)):
        each.open()
    # The short log is measured first, while it is still short.
    steps = [
        ("log", long_log.growth(short, long)),
        ("log", long_log.reading(long)),
        ("roll", live.one_table(short)),
        ("load", live.many_tables(short)),
        ("import", tools.import_preview(short)),
        ("page", page.in_a_browser(short)),
        ("export", long_log.exporting(long)),
    ]
    for figures in (figures for part, figures in steps if part in parts):
        async for figure in figures:
            yield figure


async def main(parts, on_postgres):
    started = time.perf_counter()
    # macOS allows a process only 256, and there are a thousand streams.
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, OPEN_FILES), most))
    print(
        f"{'PostgreSQL' if on_postgres else 'SQLite'}, Python {platform.python_version()}, "
        f"{platform.system()} on {os.cpu_count()} {platform.machine()} cores, "
        f"load average {os.getloadavg()[0]:.1f} at the start\n"
    )
    print("| Measure | Result | Target | Holds |\n|---|---|---|---|", flush=True)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="destino-bench-")))
        postgres = on_postgres and stack.enter_context(Postgres(durable=True))

        def new_database():
            return create_database(postgres.url) if postgres else ""

        async for figure in measure(parts, folder, new_database, stack):
            print(figure, flush=True)
    print(f"\nThe run took {time.perf_counter() - started:.0f} s.")


parser = argparse.ArgumentParser(prog="make bench ARGS=...")
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--postgres", action="store_true", help="start one in a temporary folder")
arguments = parser.parse_args()
signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers are stopped too.
asyncio.run(main(arguments.only, arguments.postgres))
