from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from config import data_folder
from config.storage.schema import prepare_database
from config.storage.to_postgres import copy_into_postgres


class Command(BaseCommand):
    help = "Copy everything in the SQLite backup FILE into the empty database in DATABASE_URL."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        data_folder.make(settings.DATA_DIR)
        prepare_database()
        self.stdout.write(f"Copied {copy_into_postgres(file)} rows into PostgreSQL.")
