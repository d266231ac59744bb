from django.db import models
from django.utils import timezone
from django.utils.text import capfirst

from campaigns.models import LogEntry, Membership
from campaigns.models.log import REASON_LENGTH
from characters.models.character import Character


def label_of(field: str) -> str:
    """What people call one of a character's columns."""
    return str(capfirst(getattr(Character._meta.get_field(field), "verbose_name", field)))


class SheetChange(models.Model):
    """What really happened to one number of a sheet, and who or what was behind it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="changes")
    field = models.CharField(max_length=32)
    wanted = models.SmallIntegerField()
    amount = models.SmallIntegerField()  # What the limits let through.
    after = models.SmallIntegerField()
    is_refund = models.BooleanField(default=False)  # Made by voiding `entry`.
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    entry = models.ForeignKey(LogEntry, models.CASCADE, null=True, related_name="sheet_changes")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.field} {self.amount:+}"

    @property
    def label(self) -> str:
        return label_of(self.field)

    @property
    def before(self) -> int:
        return self.after - self.amount

    @property
    def lost(self) -> int:
        """How much of what was wanted the limits stopped."""
        return abs(self.wanted - self.amount)


class Appearance(models.Model):
    """A character takes part in an entry. The log sits below characters, so it cannot say so."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="appearances")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "entry"], name="appears_once")]

    def __str__(self) -> str:
        return f"{self.character} in {self.entry}"
