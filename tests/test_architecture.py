"""Keys and migrations point the way that imports do: rolls, characters, campaigns."""

from django.apps import apps
from django.db.migrations.loader import MigrationLoader

HEIGHT = {"campaigns": 1, "characters": 2, "rolls": 3}


def upward(links):
    return [link for link in links if HEIGHT[link[0]] < HEIGHT.get(link[1], 0)]


def test_no_foreign_key_points_at_an_app_above_its_own():
    keys = [
        (app, field.related_model._meta.app_label, str(field))
        for app in HEIGHT
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if field.is_relation
    ]
    assert ("rolls", "campaigns", "rolls.Roll.entry") in keys
    assert upward(keys) == []


def test_no_migration_depends_on_an_app_above_its_own():
    needs = [
        (app, needed_app, name)
        for (app, name), migration in MigrationLoader(None).disk_migrations.items()
        if app in HEIGHT
        for needed_app, _ in migration.dependencies
    ]
    assert ("rolls", "characters", "0001_initial") in needs
    assert upward(needs) == []
