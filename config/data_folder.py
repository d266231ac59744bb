"""Where the SQLite file and the secret key live."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def location() -> Path:
    chosen = os.environ.get("DESTINO_DATA_DIR")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("destino", appauthor=False)


def make(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(unusable(folder, error)) from error


def secret_key(folder: Path) -> str:
    make(folder)
    path = folder / "secret_key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(unusable(folder, error)) from error


def unusable(folder: Path, error: Exception) -> str:
    reason = getattr(error, "strerror", None) or error
    return (
        f"Destino cannot use its data folder {folder} ({reason}): "
        "make it writable, or set DESTINO_DATA_DIR to another folder."
    )


def _write_once(path: Path, text: str) -> None:
    """The file appears whole or not at all, and of servers that start together the first wins."""
    handle, name = tempfile.mkstemp(dir=path.parent)  # Only its owner can read it.
    draft = Path(name)
    try:
        with os.fdopen(handle, "w") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        try:
            with suppress(FileExistsError):
                path.hardlink_to(draft)
        except OSError:  # Some file systems, such as a memory stick's, have no hard links.
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
