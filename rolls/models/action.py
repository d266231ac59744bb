from functools import cached_property

from django.db import models

from campaigns.models import Campaign, EntryKind, LogEntry
from characters.models import Character
from rolls.engine import extended
from rolls.engine.extended import NOT_STARTED, Adjustment, Goal, Progress
from rolls.log_data import ActionChanged, RollData


class ExtendedAction(models.Model):
    """N14. Its entry holds its name, and that entry's children are its rolls and adjustments."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="actions")
    entry = models.OneToOneField(LogEntry, models.CASCADE, related_name="action")
    needed = models.PositiveSmallIntegerField()
    difficulty = models.PositiveSmallIntegerField()
    max_rolls = models.PositiveSmallIntegerField(null=True)
    ends_on_botch = models.BooleanField(default=False)
    is_abandoned = models.BooleanField(default=False)
    # This is derived, but stored so that open actions can be found without replaying every one.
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
        # A re-judged roll keeps the place of the one that it replaces.
        children = sorted(self.entry.children.all(), key=lambda c: c.replaces_id or c.pk)
        steps = {child.pk: _step(child) for child in children if not child.voided_at}
        return dict(zip(steps, extended.standings(steps.values(), self.goal), strict=True))

    @property
    def progress(self) -> Progress:
        return next(reversed(self.standings.values()), NOT_STARTED)

    def admits(self, character_id: int | None) -> bool:
        """With no contributors named, anyone may roll."""
        named = {contributor.character_id for contributor in self.contributors.all()}
        return not named or character_id in named


def _step(child: LogEntry) -> int | Adjustment:
    if child.kind == EntryKind.ROLL:
        return RollData.of(child).net
    return Adjustment(ActionChanged.of(child).by)


class Contributor(models.Model):
    action = models.ForeignKey(ExtendedAction, models.CASCADE, related_name="contributors")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.character)
