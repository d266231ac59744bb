"""Django's SQLite backend, with connections that outlive a request.

Under ASGI each request has a new thread and so a new connection, which `CONN_MAX_AGE` cannot help.
Opening one, and having it read the schema, costs as much as a simple page.
"""

import queue
import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from django.db.backends.sqlite3 import base

MOST_IDLE = 6

idle_by_file: dict[str, queue.LifoQueue[sqlite3.Connection]] = defaultdict(
    lambda: queue.LifoQueue(MOST_IDLE)
)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self.idle = idle_by_file[str(conn_params["database"])]
        self.cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        with suppress(queue.Empty):
            return self.idle.get_nowait()
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        cursor = super().create_cursor(name)
        self.cursors.add(cursor)
        return cursor

    def _close(self) -> None:
        # A query left half read would show the next request the database as it was back then.
        for cursor in self.cursors:
            cursor.close()
        if not (self.errors_occurred or self.in_atomic_block or self.connection.in_transaction):
            with suppress(queue.Full):
                self.idle.put_nowait(self.connection)
                return
        self.connection.close()
