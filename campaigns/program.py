"""How the operator runs Destino's commands, for messages that tell them to run one."""

import sys
from pathlib import Path

from django.conf import settings


def command_name() -> str:
    """`destino` when installed. In a checkout, what to type in the checkout's folder."""
    checkout = settings.ASSETS_DIR
    if Path(sys.argv[0]).stem == "destino" or not (checkout / "manage.py").is_file():
        return "destino"
    python = Path(sys.executable)
    # Anyone can read this on the sign-in page, so it names no folder outside the checkout.
    is_inside = python.is_relative_to(checkout)
    return f"{python.relative_to(checkout) if is_inside else python.name} manage.py"
