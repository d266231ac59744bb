"""Locks between processes, which the system lets go of if their holder is killed.

They are empty SQLite files, since SQLite knows how to lock a file on every system.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from campaigns.live.postgres_listener import own_connection
from config.data_folder import unusable

PATIENCE_SECONDS = 600
MIGRATION_LOCK_ID = int.from_bytes(b"destino")
IMPORT_LOCK_ID = MIGRATION_LOCK_ID + 1
SHARED = "BEGIN; SELECT * FROM sqlite_master"


class Busy(CommandError):
    """Someone else holds the lock."""


@contextmanager
def serving() -> Iterator[None]:
    """Held for as long as a server uses the SQLite file."""
    with _lock_file("serving", SHARED, wait=PATIENCE_SECONDS):
        yield


@contextmanager
def nobody_serving() -> Iterator[None]:
    with _lock_file("serving", "BEGIN EXCLUSIVE", wait=0):
        yield


@contextmanager
def turn_to_migrate() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with _lock_file("migrating", "BEGIN EXCLUSIVE", wait=PATIENCE_SECONDS):
            yield
    else:
        with connection.wrap_database_errors, own_connection() as holder:
            holder.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK_ID])
            yield


@contextmanager
def importing() -> Iterator[None]:
    """Held for as long as an import writes. Any number of them may hold it."""
    if connection.vendor == "sqlite":
        with _lock_file("importing", SHARED, wait=PATIENCE_SECONDS):
            yield
    else:
        with connection.wrap_database_errors, own_connection() as holder:
            holder.execute("SELECT pg_advisory_lock_shared(%s)", [IMPORT_LOCK_ID])
            yield


@contextmanager
def nobody_importing() -> Iterator[None]:
    """Raises `Busy` while any process is importing."""
    if connection.vendor == "sqlite":
        with _lock_file("importing", "BEGIN EXCLUSIVE", wait=0):
            yield
    else:
        with connection.wrap_database_errors, own_connection() as holder:
            attempt = holder.execute("SELECT pg_try_advisory_lock(%s)", [IMPORT_LOCK_ID])
            if attempt.fetchone() != (True,):
                raise Busy("A campaign is being imported.")
            yield


@contextmanager
def _lock_file(name: str, statements: str, *, wait: float) -> Iterator[None]:
    try:
        lock = sqlite3.connect(settings.DATA_DIR / f"{name}.lock", timeout=wait)
    except sqlite3.Error as error:
        raise CommandError(unusable(settings.DATA_DIR, error)) from error
    with closing(lock):
        try:
            lock.executescript(f"PRAGMA journal_mode=OFF; {statements}")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                message = f"Destino is running on {settings.DATA_DIR}: stop it first."
                raise Busy(message) from error
            raise CommandError(unusable(settings.DATA_DIR, error)) from error
        yield
