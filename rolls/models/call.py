from dataclasses import dataclass

from django.db import models

from campaigns.log_data import StoredData
from campaigns.models import LogEntry, Ruleset
from characters.models import Character


@dataclass(frozen=True, slots=True)
class CallTerms:
    """What the GM asks for, kept in the call's entry. Traits go by name, since sheets differ."""

    ruleset: str
    difficulty: int
    """In Carnevale, this is the target number."""
    attribute: str = ""
    skill: str = ""
    stat: str = ""
    modifier: int = 0
    needed: int = 1
    conviction: bool = False

    @classmethod
    def of(cls, call: LogEntry) -> "CallTerms":
        return CallData.of(call).terms

    @property
    def is_carnevale(self) -> bool:
        return self.ruleset == Ruleset.CARNEVALE


class CallData(StoredData):
    terms: CallTerms


class CalledCharacter(models.Model):
    """A character who is asked to roll by a call, and how they answered."""

    call = models.ForeignKey(LogEntry, models.CASCADE, related_name="called")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    character_name = models.CharField(max_length=80)
    answer = models.ForeignKey(LogEntry, models.CASCADE, null=True, related_name="+")
    has_declined = models.BooleanField(default=False)
    by_stand_in = models.BooleanField(default=False)  # A GM answered for the player.

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["call", "character"], name="called_once")]

    def __str__(self) -> str:
        return self.character_name
