from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from config.storage import damage


class Command(migrate.Command):
    """Django's command, which would otherwise make a new site in the place of a lost database."""

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor == "sqlite":
            damage.refuse_if_lost()
        super().handle(*args, **options)
