"""Consistent copies of the SQLite file, which can be taken while the server runs."""

import logging
import os
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from datetime import date, datetime
from pathlib import Path
from typing import NoReturn

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

logger = logging.getLogger(__name__)

DAILY_COPIES = 7
CHECK_EVERY_SECONDS = 600
DRAFT = ".partial"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def dated_name(prefix: str) -> str:
    return f"{prefix}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"


def open_existing(path: Path) -> sqlite3.Connection:
    """Unlike `sqlite3.connect`, this does not make an empty database where there is none."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=20)


def may_be_replaced(path: Path) -> bool:
    """Whether the file is SQLite or empty. A mistyped path must not overwrite anything else."""
    try:
        with path.open("rb") as file:
            return file.read(16) in (b"SQLite format 3\0", b"")
    except OSError:
        return False


def copy_database(source: Path, target: Path) -> None:
    """`target` becomes one self-contained file that only its owner can read, or stays as it was."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=target.name, suffix=DRAFT)
    draft = Path(name)
    try:
        # Closing any handle on a file drops the process's locks on it, so this one closes last.
        with os.fdopen(handle, "wb"), closing(sqlite3.connect(draft)) as copy:
            with closing(open_existing(source)) as original:
                original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def checkpoint() -> None:
    """Leave everything in the one file, for whoever copies it while the server is stopped."""
    with suppress(sqlite3.Error), closing(open_existing(database_file())) as database:
        database.execute("PRAGMA wal_checkpoint(PASSIVE)")


def back_up(target: Path) -> None:
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy_database(database_file(), target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise CommandError(f"The backup {target} could not be written ({reason}).") from error


def keep_copy(prefix: str) -> Path:
    target = folder() / dated_name(prefix)
    back_up(target)
    return target


def take_daily(today: date) -> None:
    target = folder() / f"daily-{today}.sqlite3"
    if target.exists():
        return
    for left_by_a_crash in folder().glob(f"daily-*{DRAFT}*"):
        left_by_a_crash.unlink(missing_ok=True)
    back_up(target)
    others = sorted(set(folder().glob("daily-*.sqlite3")) - {target}, reverse=True)
    for old in others[DAILY_COPIES - 1 :]:
        old.unlink(missing_ok=True)


def take_daily_forever() -> NoReturn:
    while True:
        try:
            take_daily(date.today())
        except (CommandError, OSError) as error:
            logger.error("No daily backup was taken. %s", error)
        time.sleep(CHECK_EVERY_SECONDS)
