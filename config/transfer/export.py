"""Write a campaign's file."""

import gzip
import json
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime
from typing import IO, Any

from django.db import connection
from django.utils import timezone

from campaigns.access import require_gm
from campaigns.models import Membership
from campaigns.pacing import paced
from config.transfer.reading import Size
from config.transfer.tables import CAMPAIGN, FORMAT, TABLES, VERSION, Table

BATCH = 500
LEVEL = 6  # The default, 9, is much slower and saves little more.
_encode = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat).encode


def export_campaign(*, member: Membership, to: IO[bytes], compressed: bool = False) -> Size:
    """Everything, hidden rolls included, as it stood at one moment. Play goes on meanwhile."""
    require_gm(member)
    packer = gzip.GzipFile("", "wb", LEVEL, to, mtime=0) if compressed else nullcontext(to)
    with packer as text:
        records = _write(member, text)
        unpacked_bytes = text.tell()
    return Size(file_bytes=to.tell(), unpacked_bytes=unpacked_bytes, records=records)


def _write(member: Membership, to: IO[bytes] | gzip.GzipFile) -> int:
    with _snapshot():
        head = {
            "format": FORMAT,
            "version": VERSION,
            "exported_at": timezone.now(),
            "exported_by": member.pk,
            CAMPAIGN.key: next(_rows(CAMPAIGN, member.campaign_id)),
        }
        to.write(_encode(head).removesuffix("}").encode())
        records = len(head)
        for table in TABLES:
            to.write(f',\n"{table.key}": ['.encode())
            for index, row in enumerate(paced(_rows(table, member.campaign_id))):
                to.write(f"{',' if index else ''}\n{_encode(row)}".encode())
                records += 1
            to.write(b"]")
        to.write(b"}\n")
    return records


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
