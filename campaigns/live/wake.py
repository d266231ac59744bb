"""Tells open streams that a campaign has changed. They read the change from the database."""

from collections.abc import Callable
from functools import partial

from django.db import connection, transaction

CHANNEL = "destino"

local_hubs: set[Callable[[int], None]] = set()


def announce(campaign_id: int) -> None:
    """Call inside the transaction: nobody is woken unless it commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, str(campaign_id)])
    else:
        for wake in tuple(local_hubs):
            transaction.on_commit(partial(wake, campaign_id))
