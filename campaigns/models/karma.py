from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models.campaign import Campaign, Membership
from campaigns.models.log import REASON_LENGTH, LogEntry

MAX_KARMA = 3  # N10: karma runs from 0 to 3.


class KarmaTrack(models.Model):
    """One character's karma. `value` is always the sum of its entries."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="karma_tracks")
    value = models.PositiveSmallIntegerField(default=0)
    revision = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(value__lte=MAX_KARMA), name="karma_is_capped")
        ]

    def __str__(self) -> str:
        return f"{self.value}/{MAX_KARMA}"


class KarmaCause(models.TextChoices):
    ROLL = "roll", _("Botched roll")
    GRANT = "grant", _("Granted")
    SPEND = "spend", _("Spent")
    CLEAR = "clear", _("Cleared")
    VOID = "void", _("Undone by a void")
    SHEET = "sheet", _("Set on the sheet")


class KarmaEntry(models.Model):
    track = models.ForeignKey(KarmaTrack, models.CASCADE, related_name="entries")
    wanted = models.SmallIntegerField()
    amount = models.SmallIntegerField()  # This is `wanted` after clamping to the limits.
    cause = models.CharField(max_length=8, choices=KarmaCause)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    entry = models.ForeignKey(LogEntry, models.CASCADE, null=True, related_name="karma_changes")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "karma entries"

    def __str__(self) -> str:
        return f"{self.amount:+} karma"

    @property
    def lost(self) -> int:
        """The part of the wanted change that the limits cut off."""
        return abs(self.wanted - self.amount)
