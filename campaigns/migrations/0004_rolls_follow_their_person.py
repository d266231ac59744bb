"""Rejoining used to give a new seat, which left a person's private rolls on the old one."""

from typing import Any

from django.db import migrations
from django.db.models import F


def move_entries_to_the_latest_seat(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("campaigns", "Membership").objects.filter(user__isnull=False)
    entries = apps.get_model("campaigns", "LogEntry").objects
    latest: dict[tuple[int, int], int] = {}
    for seat in seats.order_by(F("left_at").desc(nulls_first=True)):
        kept = latest.setdefault((seat.campaign_id, seat.user_id), seat.pk)
        if kept != seat.pk:
            entries.filter(author=seat.pk).update(author=kept)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_rejudged_roll_replaces")]

    operations = [migrations.RunPython(move_entries_to_the_latest_seat, migrations.RunPython.noop)]
