from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from campaigns.program import command_name
from config.storage.restoring import restore


class Command(BaseCommand):
    help = "Replace the database with the backup in FILE, keeping a copy of what it replaces."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "On PostgreSQL, bring back what pg_dump wrote with pg_restore, "
                f"or load a SQLite backup with `{command_name()} copy_from_sqlite FILE`."
            )
        kept = restore(file)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"The database that it replaced is kept as {kept}")
