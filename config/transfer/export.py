"""Write a campaign's file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

from django.db import connection
from django.utils import timezone

from campaigns.access import require_gm
from campaigns.models import Membership
from campaigns.pacing import paced
from config.transfer.tables import CAMPAIGN, FORMAT, TABLES, VERSION, Table

BATCH = 500
_encode = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat).encode


def export_campaign(*, member: Membership, to: IO[bytes]) -> None:
    """Everything, hidden rolls included, as it stood at one moment. Play goes on meanwhile."""
    require_gm(member)
    with _snapshot():
        head = {
            "format": FORMAT,
            "version": VERSION,
            "exported_at": timezone.now(),
            "exported_by": member.pk,
            CAMPAIGN.key: next(_rows(CAMPAIGN, member.campaign_id)),
        }
        to.write(_encode(head).removesuffix("}").encode())
        for table in TABLES:
            to.write(f',\n"{table.key}": ['.encode())
            for index, row in enumerate(paced(_rows(table, member.campaign_id))):
                to.write(f"{',' if index else ''}\n{_encode(row)}".encode())
            to.write(b"]")
        to.write(b"}\n")


def _rows(table: Table, campaign_id: int) -> Iterator[dict[str, Any]]:
    return table.rows_of(campaign_id).values(*table.column_names).iterator(BATCH)


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that only reads. `atomic` would take SQLite's one write lock."""
    if connection.in_atomic_block:
        yield
        return
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
