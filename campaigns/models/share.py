import secrets

from django.db import models
from django.urls import reverse

from campaigns.models.log import LogEntry


def new_secret() -> str:
    return secrets.token_hex(16)  # No `-` or `_`, which forums cut from the end of a link.


class ShareLink(models.Model):
    """Shows one public roll to whoever has the link. Revoking it deletes the row."""

    entry = models.OneToOneField(LogEntry, models.CASCADE, related_name="share_link")
    secret = models.CharField(max_length=32, unique=True, default=new_secret)

    def __str__(self) -> str:
        return f"Link to {self.entry}"

    def get_absolute_url(self) -> str:
        return reverse("shared_roll", args=[self.secret])
