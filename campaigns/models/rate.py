from django.db import models


class RateCount(models.Model):
    """How often someone has done one thing in their current window. See `campaigns.limits`."""

    id = models.CharField(max_length=64, primary_key=True)
    uses = models.PositiveIntegerField()
    ends_at = models.BigIntegerField()  # Seconds since 1970.

    def __str__(self) -> str:
        return self.id
