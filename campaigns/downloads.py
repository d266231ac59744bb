"""Replies that the browser saves as a file."""

from collections.abc import AsyncIterator, Generator

from asgiref.sync import sync_to_async
from django.db import connection
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.models import Campaign

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "json.gz": "application/gzip",
    "md": "text/markdown; charset=utf-8",
}


def download_headers(campaign: Campaign, what: str, extension: str) -> dict[str, str]:
    name = f"{slugify(f'{campaign.name} {what}')}.{extension}"
    return {
        "Content-Type": CONTENT_TYPES[extension],
        "Content-Disposition": content_disposition_header(True, name) or "",
        "Cache-Control": "private, no-store",
    }


async def streamed(pieces: Generator[str | bytes, None, None]) -> AsyncIterator[str | bytes]:
    """Yield piece by piece. Under ASGI, Django would read a plain generator to its end first."""

    def next_piece() -> str | bytes | None:
        piece = next(pieces, None)
        # A slow download must not keep a connection from PostgreSQL's pool.
        if connection.vendor != "sqlite" and not connection.in_atomic_block:
            connection.close()
        return piece

    try:
        while (piece := await sync_to_async(next_piece)()) is not None:
            yield piece
    finally:
        await sync_to_async(pieces.close)()
