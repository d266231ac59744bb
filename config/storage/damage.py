"""Telling the operator that the database is damaged or lost, and the way back.

What is known is kept in files beside the database, which cannot be trusted to hold it.
"""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from campaigns.program import command_name
from config.storage import copies, soundness

DAMAGED = "damaged"
"""It holds the name of the newest sound copy, or nothing if there is none."""
IN_USE = "in-use"


class Damaged(CommandError):
    """The database failed its check. The message has the way back."""


def record(error: Exception) -> Damaged:
    """Remember it for the site's warning, and return the error for the console."""
    copy = copies.newest_sound()
    with suppress(OSError):
        _marker(DAMAGED).write_text(copy.name if copy else "", encoding="utf-8")
    reason = str(error).partition("\n")[0]
    return Damaged(f"The database in {settings.DATA_DIR} is damaged ({reason}). {_way_back(copy)}")


def forget() -> None:
    _marker(DAMAGED).unlink(missing_ok=True)


def warning() -> str:
    """For the operator's pages. It is empty while no damage is known."""
    try:
        name = _marker(DAMAGED).read_text(encoding="utf-8")
    except FileNotFoundError:
        return ""
    problem = _("This server's database is damaged, so it can no longer be backed up.")
    return f"{problem} {_way_back(copies.folder() / name if name else None)}"


def mark_in_use() -> None:
    with suppress(OSError):  # A full disk must not keep people from reading their logs.
        _marker(IN_USE).touch()


def refuse_if_lost() -> None:
    """A new site in a used folder would hide the loss, and its copies replace the real ones."""
    live = copies.database_file()
    # A folder that 1.0.0 used has no marker, but it has copies.
    was_used = _marker(IN_USE).exists() or bool(copies.automatic())
    if was_used and soundness.is_blank(live):
        raise CommandError(
            f"The database {live} is {'empty' if live.exists() else 'missing'}, though its folder "
            f"has been in use. {_way_back(copies.newest_sound())} "
            "To start a new site instead, set DESTINO_DATA_DIR to another folder."
        )


def _way_back(copy: Path | None) -> str:
    restore = f"{command_name()} restore"
    if copy:
        message = _("With Destino stopped, go back to the newest sound copy: `%(command)s`.")
        return message % {"command": f'{restore} "{copy}"'}
    message = _(
        "Its backups folder has no sound copy. "
        "With Destino stopped, bring back one that you keep elsewhere: `%(command)s`."
    )
    return message % {"command": f"{restore} FILE"}


def _marker(name: str) -> Path:
    return Path(settings.DATA_DIR, name)
