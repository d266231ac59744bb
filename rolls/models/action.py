from dataclasses import replace
from functools import cached_property

from django.db import models

from campaigns.models import Campaign, EntryKind, LogEntry
from characters.models import Character
from rolls.engine import extended
from rolls.engine.extended import NOT_STARTED, Goal, Progress


class ExtendedAction(models.Model):
    """N14. Its entry holds its name, and that entry's children are its rolls and adjustments."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="actions")
    entry = models.OneToOneField(LogEntry, models.CASCADE, related_name="action")
    needed = models.PositiveSmallIntegerField()
    difficulty = models.PositiveSmallIntegerField()
    max_rolls = models.PositiveSmallIntegerField(null=True)
    ends_on_botch = models.BooleanField(default=False)
    is_abandoned = models.BooleanField(default=False)
    # Follows from the rest. It is kept so that a table need not replay every action ever begun.
    is_open = models.BooleanField(default=True)
    revision = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.entry.text

    @property
    def goal(self) -> Goal:
        return Goal(self.needed, self.max_rolls, self.ends_on_botch)

    @cached_property
    def standings(self) -> dict[int, Progress]:
        """Where each roll or adjustment that counts left the action, by entry id, oldest first."""
        so_far, after = NOT_STARTED, {}
        steps = (child for child in self.entry.children.all() if not child.voided_at)
        for step in sorted(steps, key=lambda step: step.pk):
            if step.kind == EntryKind.ROLL:
                # A roll is taken only while the action is open, whatever its goal is now.
                so_far = extended.advance(replace(so_far, ending=None), step.data["net"], self.goal)
            else:
                successes = max(0, so_far.successes + step.data["by"])
                so_far = extended.standing(successes, so_far.rolls, self.goal)
            after[step.pk] = so_far
        return after

    @property
    def progress(self) -> Progress:
        return next(reversed(self.standings.values()), NOT_STARTED)

    def admits(self, character_id: int | None) -> bool:
        """With no contributors named, anyone may roll."""
        named = {contributor.character_id for contributor in self.contributors.all()}
        return not named or character_id in named


class Contributor(models.Model):
    action = models.ForeignKey(ExtendedAction, models.CASCADE, related_name="contributors")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.character)
