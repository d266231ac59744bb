"""Copying a SQLite database into PostgreSQL, row for row, with the same ids."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.models import Model

from campaigns.models import Campaign, User
from config.storage.restoring import checked_copy

SOURCE = "sqlite_source"


def copy_into_postgres(backup: Path) -> int:
    """All of it or none. Returns the number of rows."""
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    if User.objects.exists() or Campaign.objects.exists():
        raise CommandError("The database in DATABASE_URL is already in use: give an empty one.")
    with checked_copy(backup) as copy, _attached(copy):
        call_command("migrate", database=SOURCE, interactive=False, verbosity=0)
        try:
            # Foreign keys are checked at the commit, so the order of the tables does not matter.
            with transaction.atomic(), connection.cursor() as cursor:
                connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
                rows = sum(map(_copy_table, models))
                for statement in connection.ops.sequence_reset_sql(no_style(), models):
                    cursor.execute(statement)
                cursor.execute("ANALYZE")
        except DatabaseError as error:
            reason = " ".join(str(error).split())
            raise CommandError(f"Nothing was copied, as PostgreSQL refused: {reason}") from error
    return rows


@contextmanager
def _attached(path: Path) -> Iterator[None]:
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {}}
    connections.settings[SOURCE] = connection.settings_dict | sqlite
    try:
        yield
    finally:
        connections[SOURCE].close()
        del connections.settings[SOURCE]


def _copy_table(model: type[Model]) -> int:
    fields = model._meta.local_concrete_fields
    rows = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as table,
    ):
        for row in rows.iterator():
            cells = zip(fields, row, strict=True)
            table.write_row([field.get_db_prep_save(value, connection) for field, value in cells])
    return rows.count()
