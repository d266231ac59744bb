"""Where the SQLite file and the secret key live."""

import os
import secrets
from pathlib import Path

import platformdirs


def location() -> Path:
    chosen = os.environ.get("DESTINO_DATA_DIR")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("destino", False)


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()
