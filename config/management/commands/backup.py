from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from config.storage import backups, copies, damage


class Command(BaseCommand):
    help = "Write a consistent copy of the database to FILE. The server may keep running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                'On PostgreSQL, back up with: pg_dump --format=custom --file=FILE "$DATABASE_URL"'
            )
        damage.refuse_if_lost()
        live = copies.database_file()
        if not live.exists():
            raise CommandError(f"There is no database in {live.parent}: check DESTINO_DATA_DIR.")
        if file.is_dir():
            raise CommandError(f"{file} is a folder: name a file, such as {file / 'copy.sqlite3'}.")
        if file.resolve().parent == live.resolve().parent and file.name.startswith(live.name):
            raise CommandError(f"{file} is the database itself: name another file.")
        if file.exists() and not backups.may_be_replaced(file):
            raise CommandError(f"{file} exists and is not an earlier backup: name another file.")
        backups.back_up(file)
        self.stdout.write(f"Backed up to {file}")
