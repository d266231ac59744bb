from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from characters.older_cards import complete_cards


def complete(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    characters = apps.get_model("characters", "Character").objects
    complete_cards(characters.using(editor.connection.alias))


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_whole_card")]

    operations = [migrations.RunPython(complete, migrations.RunPython.noop)]
