from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.utils import timezone


def date_the_receipts_of_pages(apps: Any, schema_editor: Any) -> None:
    """Every receipt of the API has an entry, so only one with none is surely a page's."""
    receipts = apps.get_model("campaigns", "Receipt").objects.using(schema_editor.connection.alias)
    receipts.filter(entry=None).update(expires_at=timezone.now() + timedelta(days=30))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="receipt",
            name="expires_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="receipt",
            index=models.Index(fields=["expires_at"], name="receipts_by_expiry"),
        ),
        migrations.RunPython(date_the_receipts_of_pages, migrations.RunPython.noop),
    ]
