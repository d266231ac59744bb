from django.db import models

from campaigns.models import LogEntry


class CardWords(models.Model):
    """What finds an entry in a search, folded. It is derived, so deleting a row loses nothing.

    Each text holds the one before it, so that a reader's sight of the entry picks one column.
    """

    entry = models.OneToOneField(LogEntry, models.CASCADE, primary_key=True, related_name="words")
    revision = models.BigIntegerField()  # The entry's, when these were read from it.
    on_stub = models.TextField()
    with_label = models.TextField()
    in_full = models.TextField()

    def __str__(self) -> str:
        return self.in_full
