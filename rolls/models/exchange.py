from django.db import models

from campaigns.models import LogEntry
from rolls.engine.exchange import state as engine
from rolls.engine.exchange import storage


class Exchange(models.Model):
    """A Carnevale roll in progress or settled: the engine's state, stored.

    One card holds an attack, the Protection roll that it calls for, and whatever follows.
    """

    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="exchanges")
    state = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Exchange {self.pk}"

    def load(self) -> engine.Exchange:
        return storage.from_json(self.state)


def first_exchange(entry: LogEntry) -> engine.Exchange | None:
    """The roll that began a Carnevale card. With the exchanges prefetched it makes no query."""
    return next((row.load() for row in entry.exchanges.all()), None)
