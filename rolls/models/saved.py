from django.db import models

from characters.models import Character, Trait
from characters.sheet import NAME_LENGTH
from rolls.engine.grammar import MAX_LENGTH


class SavedRoll(models.Model):
    """A one-line roll with a name. Its ratings are read from the sheet each time it is rolled."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="saved_rolls")
    name = models.CharField(max_length=NAME_LENGTH)
    command = models.CharField(max_length=MAX_LENGTH)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class SavedTrait(models.Model):
    """Which trait a saved roll's word meant, whatever is later renamed or added."""

    saved_roll = models.ForeignKey(SavedRoll, models.CASCADE, related_name="traits")
    word = models.CharField(max_length=MAX_LENGTH)
    trait = models.ForeignKey(Trait, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.word
