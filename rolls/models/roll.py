from typing import Any

from django.db import models

from campaigns.formats import Step, listed, stamped, upgraded
from campaigns.models import Campaign, LogEntry, Ruleset
from campaigns.models.log import versioned
from characters.models import Character
from rolls.engine.exchange import storage
from rolls.engine.exchange.state import Exchange
from rolls.engine.house_rules import HouseRules

RULES_FIELDS = ("opposed", "must_exceed", "karma")
RULES_UPGRADES: tuple[Step, ...] = ()
SEAT_UPGRADES: tuple[Step, ...] = ()
"""For a Carnevale roll's `asked`. The exchange inside it has a version of its own."""


class Roll(models.Model):
    """One throw that counts, with all that is needed to read it again. It is never edited."""

    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="rolls")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="rolls")
    character_name = models.CharField(max_length=80, blank=True)
    ruleset = models.CharField(max_length=12, choices=Ruleset)
    kind = models.CharField(max_length=12, blank=True)  # Carnevale's five kinds.
    asked = models.JSONField(default=versioned)
    house_rules = models.JSONField()
    faces = models.JSONField()
    outcome = models.CharField(max_length=12, blank=True)  # A defender's dice have none.
    by_hand = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.faces}: {self.outcome}"

    @property
    def rules(self) -> HouseRules:
        stored = upgraded(self.house_rules, RULES_UPGRADES)
        return HouseRules(**{name: stored[name] for name in RULES_FIELDS})

    def exchange_and_seat(self) -> tuple[Exchange, int]:
        """For a Carnevale roll: the exchange as it settled, and the side that threw these dice."""
        asked = upgraded(self.asked, SEAT_UPGRADES)
        return storage.from_json(asked["exchange"]), asked["seat"]

    def counted(self) -> tuple[Exchange, int] | None:
        """The exchange and seat, if these are real dice that were entered as a count of Aces."""
        if not self.by_hand or self.ruleset != Ruleset.CARNEVALE:
            return None
        state, seat = self.exchange_and_seat()
        return None if state.sides[seat].counted_aces is None else (state, seat)


def house_rules_of(campaign: Campaign) -> HouseRules:
    return HouseRules(
        opposed="dice" if campaign.opposed_rule == "dice" else "aces",
        must_exceed=campaign.must_exceed,
        karma="scaled" if campaign.karma_rule == "scaled" else "one",
    )


def stored_rules(rules: HouseRules) -> dict[str, Any]:
    return stamped(listed(rules, RULES_FIELDS), RULES_UPGRADES)


def stored_seat(state: Exchange, seat: int) -> dict[str, Any]:
    return stamped({"seat": seat, "exchange": storage.to_json(state)}, SEAT_UPGRADES)


def narrative_roll(entry: LogEntry) -> Roll | None:
    """With the entry's rolls prefetched it makes no query."""
    return next((roll for roll in entry.rolls.all() if roll.ruleset == Ruleset.NARRATIVE), None)
