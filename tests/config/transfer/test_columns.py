"""Nothing leaves the server, or stays behind, unless someone has decided that it should."""

import pytest
from django.apps import apps

from config.transfer import excluded
from config.transfer.tables import CAMPAIGN, TABLES

EXPORTED = (CAMPAIGN, *TABLES)


def columns_of(table):
    meta = table.model._meta
    return [column.name for column in (*meta.concrete_fields, *meta.many_to_many)]


def test_every_model_is_listed_or_excluded():
    ours = (apps.get_app_config(app).get_models() for app in ("campaigns", "characters", "rolls"))
    decided = [*(table.model._meta.label for table in EXPORTED), *excluded.MODELS]
    assert sorted(decided) == sorted(model._meta.label for models in ours for model in models)


@pytest.mark.parametrize("table", EXPORTED, ids=lambda table: table.key)
def test_every_column_is_listed_or_excluded(table):
    not_excluded = [name for name in columns_of(table) if name not in excluded.COLUMNS]
    assert sorted(table.column_names) == sorted(not_excluded)


def test_every_excluded_column_exists():
    assert excluded.COLUMNS.keys() <= {name for table in EXPORTED for name in columns_of(table)}
