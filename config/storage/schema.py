"""Bringing the database up to this version of Destino."""

from collections.abc import Iterable

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from campaigns.models import Campaign
from config.data_folder import unusable
from config.storage import backups, damage, locks
from rolls.log.words import update_words


def prepare_database() -> None:
    """Create or migrate the database. Servers that start together take turns."""
    is_sqlite = connection.vendor == "sqlite"
    try:
        with locks.turn_to_migrate():
            if is_sqlite:
                damage.refuse_if_lost()
            _migrate()
            if is_sqlite:
                damage.mark_in_use()
    except DatabaseError as error:
        raise _for_the_operator(error) from error


def is_from_a_newer_version(applied: Iterable[tuple[str, str]]) -> bool:
    return bool(set(applied) - MigrationLoader(None).disk_migrations.keys())


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    if is_from_a_newer_version(applied):
        raise CommandError(
            "This database was written by a newer version of Destino: "
            "upgrade Destino, or restore a backup made by this version."
        )
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if ("campaigns", "0001_initial") in applied and connection.vendor == "sqlite":
            backups.keep_copy("before-upgrade")
        call_command("migrate", interactive=False, verbosity=0)
        _prepare_searches()
    # A read-only database should be found out now, not at the first roll.
    with transaction.atomic():
        Campaign.objects.filter(pk=0).update(revision=0)


def _prepare_searches() -> None:
    """After an upgrade, the first search of a long log would otherwise wait for this."""
    for campaign_id in list(Campaign.objects.filter(is_whole=True).values_list("pk", flat=True)):
        update_words(campaign_id)


def _for_the_operator(error: DatabaseError) -> CommandError:
    if connection.vendor != "sqlite":
        reason = str(error).partition("\n")[0]
        return CommandError(f"Destino cannot use the database in DATABASE_URL ({reason}).")
    if isinstance(error, OperationalError):
        return CommandError(unusable(settings.DATA_DIR, error))
    return damage.record(error)
