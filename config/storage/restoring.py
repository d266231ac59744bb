"""Checking a backup, and putting it in the place of the SQLite file."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from config.data_folder import unusable
from config.storage import backups, copies, damage, locks
from config.storage.schema import is_from_a_newer_version
from config.storage.soundness import open_existing

# After a server is killed, its last writes are still in the `-wal` file.
COMPANIONS = ("-wal", "-shm")


@contextmanager
def checked_copy(backup: Path) -> Iterator[Path]:
    """A temporary copy of `backup`, once it has proved to be a sound database of ours."""
    if not backup.is_file():
        raise CommandError(f"There is no file {backup}.")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        copy = Path(scratch, "incoming.sqlite3")
        try:
            backups.copy_database(backup, copy)
            with closing(open_existing(copy)) as database:
                applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
        except sqlite3.Error as error:
            raise CommandError(f"{backup} is not a sound Destino backup ({error}).") from error
        if is_from_a_newer_version(applied):
            raise CommandError(f"{backup} was made by a newer version of Destino: upgrade first.")
        yield copy


def restore(backup: Path) -> Path | None:
    """Returns where the database that was replaced is kept, if there was one."""
    live = copies.database_file()
    connection.close()
    try:
        with locks.nobody_serving(), checked_copy(backup) as incoming:
            kept = _keep(live) if live.exists() else None
            for suffix in COMPANIONS:
                Path(f"{live}{suffix}").unlink(missing_ok=True)
            incoming.replace(live)
            damage.forget()
    except OSError as error:
        raise CommandError(unusable(settings.DATA_DIR, error)) from error
    return kept


def _keep(live: Path) -> Path:
    """Copy the old database byte for byte, since it may be one that SQLite cannot read."""
    copies.folder().mkdir(mode=0o700, exist_ok=True)
    kept = copies.dated("before-restore")
    shutil.copy(live, kept)
    if (log := Path(f"{live}-wal")).exists():
        shutil.copy(log, f"{kept}-wal")
    return kept
