from django.db import models

from campaigns.models import LogEntry, Ruleset
from characters.models import Character
from rolls.statistics import questions

CERTAIN = 10**9


class Tally(models.Model):
    """What statistics need of one roll, in a row that is narrow enough to sum by the 100,000.

    It is derived from the roll by `rolls.statistics.tally.tally_of`.
    """

    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="tallies")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    ruleset = models.CharField(max_length=12, choices=Ruleset)
    outcome = models.CharField(max_length=12, blank=True)
    # One digit for each die that fell, re-rolled ones too, with 0 for a 10 as on a real d10.
    faces = models.CharField(max_length=60, blank=True)

    # Its odds are worked out when statistics are read. An opponent's dice have no outcome, so none.
    question = models.CharField(
        max_length=questions.LENGTH, blank=True, validators=[questions.validate_question]
    )

    # With no question, the chance that each outcome had, out of CERTAIN. Version 1.0.0 stored
    # these for every roll. Now only an outcome that needed no dice is stored here.
    critical = models.PositiveIntegerField(default=0)
    success = models.PositiveIntegerField(default=0)
    failure = models.PositiveIntegerField(default=0)
    fumble = models.PositiveIntegerField(default=0)
    botch = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.faces}: {self.outcome}"
