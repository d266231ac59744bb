"""On PostgreSQL, hears what every server announces in `wake`."""

import logging
import threading
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

from django.db import connection

from campaigns.live.wake import CHANNEL

if TYPE_CHECKING:
    from psycopg import Connection

logger = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
# So that a database machine that vanishes without a word is noticed in half a minute.
KEEPALIVES = {"keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}


def own_connection() -> "Connection[Any]":
    """One outside the pool, for state that lasts as long as the connection does."""
    import psycopg  # An optional extra.

    parameters: dict[str, Any] = KEEPALIVES | connection.get_connection_params()
    return psycopg.connect(**parameters, autocommit=True)


class PostgresListener(threading.Thread):
    """A thread, because psycopg's async connections do not work on Windows' event loop.

    What is announced while it is not listening is lost, so on connecting it wakes every table.
    """

    def __init__(self, wake: Callable[[int], None], tables: Collection[int]) -> None:
        super().__init__(name="postgres-listener", daemon=True)
        self.wake = wake
        self.tables = tables
        self.stopping = threading.Event()
        self.is_cut_off = False

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                self._listen()
            except connection.Database.Error as error:  # type: ignore[attr-defined]
                if not self.is_cut_off:
                    logger.warning("Lost the database, and waiting for it: %s", error)
                self.is_cut_off = True
                self.stopping.wait(RETRY_SECONDS)

    def _listen(self) -> None:
        with own_connection() as listening:
            listening.execute(f"LISTEN {CHANNEL}")
            if self.is_cut_off:
                self.is_cut_off = False
                logger.warning("The database is back.")
                # Or requests would find the pool's dead connections one by one, slowly.
                connection.pool.check()  # type: ignore[attr-defined]
            for campaign_id in list(self.tables):
                self.wake(campaign_id)
            while not self.stopping.is_set():
                for notice in listening.notifies(timeout=RETRY_SECONDS):
                    if notice.payload.isdecimal():
                        self.wake(int(notice.payload))
