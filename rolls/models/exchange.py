from django.db import models

from campaigns.models import LogEntry


class Exchange(models.Model):
    """A Carnevale roll in progress or settled: the engine's state, stored."""

    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="exchanges")
    state = models.JSONField()
    step = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Exchange {self.pk}"
