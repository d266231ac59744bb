"""Consistent copies of the SQLite file, which can be taken while the server runs."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from django.core.management import CommandError

from config.storage import copies, damage, soundness
from config.storage.soundness import open_existing

DAILY_COPIES = 7
DRAFT = ".partial"


def may_be_replaced(path: Path) -> bool:
    """Whether the file is SQLite or empty. A mistyped path must not overwrite anything else."""
    try:
        with path.open("rb") as file:
            return file.read(16) in (b"SQLite format 3\0", b"")
    except OSError:
        return False


def copy_database(source: Path, target: Path) -> None:
    """`target` becomes one checked file that only its owner can read, or stays as it was."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=target.name, suffix=DRAFT)
    draft = Path(name)
    try:
        # Closing any handle on a file drops the process's locks on it, so this one closes last.
        with os.fdopen(handle, "wb"), closing(sqlite3.connect(draft)) as copy:
            with closing(open_existing(source)) as original:
                original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            soundness.check(copy)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def checkpoint() -> None:
    """Leave everything in the one file, for whoever copies it while the server is stopped."""
    with suppress(sqlite3.Error), closing(open_existing(copies.database_file())) as database:
        database.execute("PRAGMA wal_checkpoint(PASSIVE)")


def copy_live_database(target: Path) -> None:
    """Every backup is made here, so that damage is recorded whichever one finds it."""
    if not copies.database_file().exists():
        raise damage.record(FileNotFoundError("its file is missing"))
    try:
        copy_database(copies.database_file(), target)
    except sqlite3.Error as error:
        if soundness.is_damage(error):
            raise damage.record(error) from error
        raise
    damage.forget()


def back_up(target: Path) -> None:
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        copy_live_database(target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise CommandError(f"The backup {target} could not be written ({reason}).") from error


def keep_copy(prefix: str) -> Path:
    target = copies.dated(prefix)
    back_up(target)
    return target


def take_daily(today: date) -> None:
    target = copies.folder() / f"daily-{today}.sqlite3"
    if target.exists():
        return
    for left_by_a_crash in copies.folder().glob(f"daily-*{DRAFT}*"):
        left_by_a_crash.unlink(missing_ok=True)
    back_up(target)
    # A copy may have spoiled on the disk or date from before they were checked: it does not count.
    sound = 1
    for older in sorted(set(copies.folder().glob("daily-*.sqlite3")) - {target}, reverse=True):
        if sound < DAILY_COPIES:
            sound += soundness.is_sound(older)
        else:
            older.unlink(missing_ok=True)
