"""Whether a SQLite file is a whole database of ours."""

import sqlite3
from contextlib import closing
from pathlib import Path, PurePath


def address_of(path: PurePath) -> str:
    """SQLite refuses a host in a `file:` address, so a share's server goes in the path."""
    address = path.as_uri()
    return address if address.startswith("file:///") else address.replace("//", "////", 1)


def open_existing(path: Path) -> sqlite3.Connection:
    """Unlike `sqlite3.connect`, this does not make an empty database where there is none."""
    return sqlite3.connect(f"{address_of(path.absolute())}?mode=rw", uri=True, timeout=20)


def check(database: sqlite3.Connection) -> None:
    """Raises `sqlite3.DatabaseError` with what is wrong, as SQLite does for what it trips on."""
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError("some of its pages are damaged")
    if not (tables := _tables(database)):
        raise sqlite3.DatabaseError("it is empty")
    ours = "SELECT 1 FROM django_migrations WHERE app = 'campaigns' AND name = '0001_initial'"
    if "django_migrations" not in tables or not database.execute(ours).fetchone():
        raise sqlite3.DatabaseError("it belongs to another program")
    if database.execute("PRAGMA foreign_key_check").fetchone():
        raise sqlite3.DatabaseError("some of its rows are missing")


def is_damage(error: Exception) -> bool:
    """A full disk, a lock or a permission raises the subclass `OperationalError` instead."""
    return type(error) is sqlite3.DatabaseError


def is_sound(path: Path) -> bool:
    try:
        with closing(open_existing(path)) as database:
            check(database)
    except sqlite3.Error:
        return False
    return True


def is_blank(path: Path) -> bool:
    """Missing, emptied, or made afresh by a command that opened it since."""
    if not path.exists() or not path.stat().st_size:
        return True
    try:
        with closing(open_existing(path)) as database:
            return not _tables(database)
    except sqlite3.Error:
        return False


def _tables(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
