"""`destino` when installed, `manage.py` in a checkout."""

import gc
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    gc.set_threshold(20_000)  # The default, 700, spends a sixth of the start on collecting.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        settings.INSTALLED_APPS  # noqa: B018 (loads the settings, which check the environment)
    except ImproperlyConfigured as mistake:
        sys.exit(str(mistake))
    program, *arguments = sys.argv
    execute_from_command_line([program, *(arguments or ["serve", "--open"])])
