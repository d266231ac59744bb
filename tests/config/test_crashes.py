"""Whatever happens to the server, a roll that anyone saw is there once, with all that it cost."""

import itertools
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest
from django.db import OperationalError
from psycopg.errors import DiskFull

from config.errors import is_disk_full
from tests.config.installation import Player, eventually

KILLS = 20
STARTING_CONVICTION = 3
RISKY = {"dice": 20, "difficulty": 10}  # It often loses a wager, and now and then earns karma.

BROKEN_LEDGERS = {
    "karma is the sum of its entries": """
        SELECT id FROM campaigns_karmatrack t WHERE value <>
            (SELECT COALESCE(SUM(amount), 0) FROM campaigns_karmaentry WHERE track_id = t.id)""",
    "conviction is the sum of its changes": f"""
        SELECT id FROM characters_character c WHERE conviction - {STARTING_CONVICTION} <>
            (SELECT COALESCE(SUM(amount), 0) FROM characters_sheetchange
             WHERE character_id = c.id AND field = 'conviction')""",
    "each entry has its roll and its receipt": """
        SELECT id FROM campaigns_logentry WHERE kind = 'roll' AND (
            id NOT IN (SELECT entry_id FROM rolls_roll) OR
            id NOT IN (SELECT entry_id FROM campaigns_receipt WHERE entry_id IS NOT NULL))""",
    "each lost wager has been paid": """
        SELECT id FROM rolls_roll WHERE outcome <> 'success'
            AND CAST(asked AS text) LIKE '%"wager": 1%' AND entry_id NOT IN
            (SELECT entry_id FROM characters_sheetchange WHERE entry_id IS NOT NULL)""",
    "rolls are numbered with no gap": """
        SELECT id FROM campaigns_campaign WHERE rolls_numbered <>
            (SELECT COUNT(number) FROM campaigns_logentry)""",
}


def broken_ledgers(destino):
    broken = [rule for rule, sql in BROKEN_LEDGERS.items() if destino.query(sql)]
    paid = destino.query("SELECT entry_id FROM campaigns_karmaentry")
    for entry, stored in destino.query("SELECT entry_id, CAST(faces AS text) FROM rolls_roll"):
        faces = json.loads(stored)
        if (faces.count(1) - faces.count(10) >= 3) != ((entry,) in paid):
            broken.append(f"entry {entry} has its karma")
    return broken


def lend_conviction(gm, player):
    gm.post(f"characters/{player.character}/points", field="conviction", by=1)


def keep_rolling(player, gm, labels, acknowledged):
    """Until the server dies. Returns the label of the roll that got no answer."""
    for label in labels:
        try:
            lend_conviction(gm, player)
            player.rolls(label, key=label, wager=1, **RISKY)
        except httpx.TransportError:
            return label
        acknowledged.append(label)
    return None


def keep_watching(stream):
    with suppress(httpx.TransportError):
        stream.heard.extend(stream.lines)


def test_twenty_kills_during_concurrent_rolls_lose_nothing(destino):
    destino.env["DESTINO_RATE_LIMITS"] = "off"
    seats = destino.seed()
    moments = random.Random(20)
    acknowledged, seen, unanswered = [], set(), {}
    for kill in range(KILLS + 1):
        server = destino.serve()
        assert set(destino.labels()) >= {*acknowledged, *seen}
        players = {role: Player(server.url, seat) for role, seat in seats.items()}
        # As a browser would, send again what got no answer: it may or may not have landed.
        for role, label in unanswered.items():
            lend_conviction(players["gm"], players[role])
            players[role].rolls(label, key=label, wager=1, **RISKY)
            acknowledged.append(label)
        if kill == KILLS:
            break
        with ThreadPoolExecutor() as threads, players["gm"].listening() as stream:
            threads.submit(keep_watching, stream)
            rolling = {
                role: threads.submit(
                    keep_rolling,
                    player,
                    players["gm"],
                    map(f"{role}-{kill}-{{}}".format, itertools.count()),
                    acknowledged,
                )
                for role, player in players.items()
            }
            try:
                enough = len(acknowledged) + 5
                eventually(lambda enough=enough: len(acknowledged) >= enough)
                time.sleep(moments.uniform(0, 0.1))
            finally:
                server.kill()
            unanswered = {role: future.result() for role, future in rolling.items()}
            threads.shutdown()
        seen.update(stream.labels())

    stored = destino.labels()
    assert sorted(stored) == sorted(acknowledged)
    assert len(seen) > KILLS
    assert destino.query("SELECT id FROM characters_sheetchange WHERE entry_id IS NOT NULL")
    assert destino.query(
        """SELECT id FROM rolls_roll WHERE CAST(asked AS text) LIKE '%"wager": 1%'"""
    )
    assert broken_ledgers(destino) == []


def test_a_disk_with_no_room_gets_an_honest_error_and_no_half_roll(on_sqlite):
    on_sqlite.env["DESTINO_RATE_LIMITS"] = "off"
    seats = on_sqlite.seed()
    server = on_sqlite.serve()
    player = Player(server.url, seats["player"])
    with player.listening():
        player.rolls("roll 0", **RISKY)
        # A quota on the server's files, which runs out in the middle of some commit.
        room = (on_sqlite.data / "destino.sqlite3-wal").stat().st_size + 150_000
        server.process.rlimit(psutil.RLIMIT_FSIZE, (room, psutil.RLIM_INFINITY))
        replies = {f"roll {n}": player.tries(f"roll {n}", **RISKY) for n in range(1, 12)}
        assert {reply.status_code for reply in replies.values()} == {204, 507}
        assert "disk is full" in replies["roll 11"].text
        server.process.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
        newcomer = Player(server.url, seats["gm"])
        assert newcomer.http.get("").status_code == 200
        assert "roll 0" in newcomer.http.get("events?after=0&once=1").text

        server.process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
        player.rolls("with room again", **RISKY)
    accepted = [label for label, reply in replies.items() if reply.status_code == 204]
    assert on_sqlite.labels() == ["roll 0", *accepted, "with room again"]
    assert broken_ledgers(on_sqlite) == []


@pytest.mark.parametrize(
    ("cause", "is_full"),
    [(DiskFull(), True), (OSError(28, "No space left on device"), True), (TimeoutError(), False)],
)
def test_a_full_disk_is_recognised_under_djangos_own_error(cause, is_full):
    error = OperationalError()
    error.__cause__ = cause
    assert is_disk_full(error) is is_full
