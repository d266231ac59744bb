"""On PostgreSQL, listens for the changes that any server announces with `wake.announce`."""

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
# TCP keepalives notice within half a minute that the database's machine has gone.
KEEPALIVES = {"keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}


def own_connection() -> "Connection[Any]":
    """A connection outside the pool, for state that lasts as long as the connection does."""
    import psycopg  # It is imported here because PostgreSQL support is optional.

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
                # Drop the pool's dead connections now, or requests would find them one by one.
                connection.pool.check()  # type: ignore[attr-defined]
            for campaign_id in list(self.tables):
                self.wake(campaign_id)
            while not self.stopping.is_set():
                for notice in listening.notifies(timeout=RETRY_SECONDS):
                    if notice.payload.isdecimal():
                        self.wake(int(notice.payload))
