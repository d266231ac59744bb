"""`python -m tests.bench.seed TABLES ENTRIES` fills a database and prints who sits where."""

import json
import sys

import django

django.setup()

from django.core.management.color import no_style  # noqa: E402
from django.db import connection, transaction  # noqa: E402

from campaigns.models import Campaign, LogEntry, Receipt, Role  # noqa: E402
from characters.models import Appearance  # noqa: E402
from config.storage.schema import prepare_database  # noqa: E402
from rolls.log.words import update_words  # noqa: E402
from rolls.models import Roll, Tally  # noqa: E402
from tests.cast import Person, Table  # noqa: E402

PLAYED = 100
LABELS = ["picks the lock", "leaps the canal", "reads the letter", "calms the gondolier"]


class BenchTable(Table):
    """A GM and players, each with a character."""

    def __init__(self, size):
        self.campaign = Campaign.objects.create(name="The Drowned Bell")
        roles = [Role.GM] + [Role.PLAYER] * (size - 1)
        self.people = [
            Person(f"person-{self.campaign.pk}-{place}", self.campaign, role)
            for place, role in enumerate(roles)
        ]
        self.seats = [self._seat(person) for person in self.people]

    def _seat(self, person):
        character = self.narrative_character(f"Maite {person.user.pk}", person)
        traits = dict(character.traits.values_list("name", "pk"))
        return {
            "campaign": self.campaign.pk,
            "session": person.client.cookies["sessionid"].value,
            "roll": {
                "character": character.pk,
                "attribute": traits["Dexterity"],
                "skill": traits["Stealth"],
            },
        }

    def play(self, entries):
        """The first hundred rolls are real, and the rest are copies of their rows."""
        for number in range(PLAYED):
            person, seat = self.people[number % 6], self.seats[number % 6]
            person.client.defaults["HTTP_HOST"] = "localhost"
            person.rolls(key=f"{number}", label=LABELS[number % 4], **seat["roll"])
        first = self.campaign.entries.earliest("pk").pk
        while (held := self.campaign.entries.count()) < entries:
            last = first + min(held, entries - held) - 1
            moved = {name: f"{name} + {held}" for name in ("id", "number", "revision")}
            _copy(LogEntry, "id", first, last, moved | {"outer_revision": moved["revision"]})
            child = {"entry_id": f"entry_id + {held}"}
            for model in (Roll, Tally, Appearance):
                _copy(model, "entry_id", first, last, child)
            _copy(Receipt, "entry_id", first, last, child | {"key": f"key || '+{held}'"})
        Campaign.objects.filter(pk=self.campaign.pk).update(revision=held, rolls_numbered=held)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [LogEntry]):
                cursor.execute(statement)
        update_words(self.campaign.pk)
        return first + held // 2


def _copy(model, column, first, last, changed):
    kept = {field.column: field.column for field in model._meta.fields if not field.primary_key}
    columns, table = kept | changed, model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(columns.values())} "
            f"FROM {table} WHERE {column} BETWEEN {first} AND {last} ORDER BY id"
        )


if __name__ == "__main__":
    table_count, entry_count = map(int, sys.argv[1:])
    prepare_database()
    with transaction.atomic():
        tables = [BenchTable(5).seats for _ in range(table_count)]
        main = BenchTable(6)
        middle = main.play(entry_count)
    print(json.dumps({"tables": tables, "main": main.seats, "middle": middle}))
