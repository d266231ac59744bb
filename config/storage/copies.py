"""Where the SQLite file and its copies are."""

from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

from config.storage.soundness import is_sound


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def dated(prefix: str) -> Path:
    return folder() / f"{prefix}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"


def automatic() -> list[Path]:
    """Newest first. What `restore` set aside is left out, since the operator gave that up."""

    def age(copy: Path) -> tuple[str, float]:
        # The day comes from the name, because moving the folder can change the files' times.
        stamp = copy.name.removeprefix("daily-").removeprefix("before-upgrade-")
        return stamp[: len("YYYY-MM-DD")], copy.stat().st_mtime

    found = [*folder().glob("daily-*.sqlite3"), *folder().glob("before-upgrade-*.sqlite3")]
    return sorted(found, key=age, reverse=True)


def newest_sound() -> Path | None:
    return next(filter(is_sound, automatic()), None)
