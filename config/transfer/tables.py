"""What a campaign file holds: a list of rows for each table, in an order that can be restored.

A row has its model's columns under their own names, so renaming a column changes the format.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Field, Model, QuerySet

from campaigns.models import Campaign, KarmaEntry, KarmaTrack, LogEntry, Membership
from characters.models import Appearance, Character, SheetChange, SheetEdit, Spell, Trait, Weapon
from rolls.models import (
    CalledCharacter,
    Contributor,
    Exchange,
    ExtendedAction,
    Prompt,
    Roll,
    SavedRoll,
    SavedTrait,
    Tally,
)

FORMAT = "destino.campaign"
VERSION = 1

# These mean something only on the server that wrote them.
LOCAL_COLUMNS = frozenset(
    {"campaign", "user", "seen_at", "read_up_to", "is_whole", "is_imported"}
    | {"revision", "outer_revision", "shared_revision", "beside_revision", "gm_notes_revision"}
)


@dataclass(frozen=True)
class Table:
    key: str
    model: type[Model]
    path: str = "campaign"
    """The lookup that leads from a row to its campaign."""
    inner_ids: tuple[tuple[str, type[Model]], ...] = ()
    """Where its JSON columns hold ids, and of what. A path goes into every item of a list."""

    @cached_property
    def columns(self) -> list["Field[Any, Any]"]:
        return [f for f in self.model._meta.concrete_fields if f.name not in LOCAL_COLUMNS]

    @property
    def id_column(self) -> str:
        return self.model._meta.pk.name

    def rows_of(self, campaign_id: int) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.path: campaign_id}).order_by("pk")


CAMPAIGN = Table("campaign", Campaign, "pk")
TABLES = (
    Table("members", Membership),
    Table("karma_tracks", KarmaTrack),
    Table("characters", Character),
    Table("traits", Trait, "character__campaign"),
    Table("weapons", Weapon, "character__campaign"),
    Table("spells", Spell, "character__campaign"),
    Table("entries", LogEntry),
    Table(
        "rolls",
        Roll,
        "entry__campaign",
        inner_ids=(
            ("asked.order.character_id", Character),
            ("asked.order.trait_ids", Trait),
            ("asked.order.beside_id", Trait),
            ("asked.exchange.sides.fighter.id", Character),
            ("asked.exchange.attack.victim.id", Character),
        ),
    ),
    Table(
        "exchanges",
        Exchange,
        "entry__campaign",
        inner_ids=(("state.sides.fighter.id", Character), ("state.attack.victim.id", Character)),
    ),
    Table("extended_actions", ExtendedAction),
    Table("contributors", Contributor, "action__campaign"),
    Table("called_characters", CalledCharacter, "call__campaign"),
    Table("prompts", Prompt),
    Table("tallies", Tally, "entry__campaign"),
    Table("saved_rolls", SavedRoll, "character__campaign"),
    Table("saved_traits", SavedTrait, "saved_roll__character__campaign"),
    Table("appearances", Appearance, "entry__campaign"),
    Table("karma_entries", KarmaEntry, "track__campaign"),
    Table("sheet_changes", SheetChange, "character__campaign"),
    Table("sheet_edits", SheetEdit, "character__campaign"),
)
