"""With no room on the disk, an address works or answers 507."""

import sqlite3

import psutil
import pytest
from django.db import OperationalError, connection

from tests.config.installation import Player
from tests.routes import IN_A_CAMPAIGN, OK, OUTSIDE_A_CAMPAIGN, Visitor


def refuse_writes(execute, sql, params, many, context):
    if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
        full = sqlite3.OperationalError("database or disk is full")
        full.sqlite_errorname = "SQLITE_FULL"
        raise OperationalError from full
    return execute(sql, params, many, context)


def test_no_address_gives_any_other_error(evening, table):
    visitors = [Visitor(person) for person in (table.gm, table.player, None)]
    statuses = {}
    for attempt in OUTSIDE_A_CAMPAIGN + IN_A_CAMPAIGN:
        address, fields = attempt.address(evening), attempt.fields(evening)
        expected = (*attempt.expected[:2], attempt.expected[-1])
        allowed = [each for each, gets in zip(visitors, expected, strict=True) if gets == OK]
        for visitor in allowed[-1:]:
            visitor.client.raise_request_exception = False
            with connection.execute_wrapper(refuse_writes):
                reply = visitor.sends(attempt, address, fields)
            statuses[f"{attempt.method} {attempt.route}"] = reply.status_code
    assert {name: s for name, s in statuses.items() if s >= 400 and s != 507} == {}
    assert statuses["post say"] == statuses["post login"] == statuses["post api:roll"] == 507
    assert statuses["get table"] == statuses["get api:read_log"] == 200


@pytest.mark.parametrize("has_used_a_temporary_file", [False, True])
def test_uploads_and_downloads_that_go_through_a_file_say_so_too(
    on_sqlite, has_used_a_temporary_file
):
    seats = on_sqlite.seed()
    on_sqlite.query("UPDATE campaigns_user SET is_superuser = TRUE, is_staff = TRUE")
    server = on_sqlite.serve()
    http = Player(server.url, seats["gm"]).http
    assert http.get("export/campaign.json" if has_used_a_temporary_file else "").is_success
    server.process.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
    replies = [
        http.get("export/campaign.json"),
        http.post(f"{server.url}/import/", files={"file": b"x" * 3_000_000}),
        http.post(f"{server.url}/admin/backup"),
    ]
    assert [reply.status_code for reply in replies] == [507] * 3
    assert all("disk is full" in reply.text for reply in replies)
