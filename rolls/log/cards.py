"""Log entries as one member sees them, ready for a template."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import EntryKind, KarmaEntry, LogEntry, Membership, Ruleset
from campaigns.visibility import Sight, sight
from characters.models import SheetChange
from rolls.log.prefetch import load_gatherings
from rolls.models import Prompt

PAGE_SIZE = 30


@dataclass(frozen=True, slots=True)
class Card:
    """Everything that a card's HTML depends on, so members with equal cards share one rendering."""

    entry: LogEntry
    sight: Sight
    is_mine: bool
    has_menu: bool = True
    sees_hidden_answers: bool = False
    """Set only on a call, which a GM who has since become a player may still see as its author."""

    @property
    def shows_label(self) -> bool:
        return self.sight in (Sight.LABEL, Sight.FULL)

    @property
    def template_name(self) -> str:
        if self.sight is not Sight.FULL:
            return "cards/hidden.html"
        if self.entry.kind != EntryKind.ROLL:
            return f"cards/{self.entry.kind}.html"
        return "cards/narrative.html" if _is_narrative(self.entry) else "cards/carnevale.html"

    def html(self, pieces: dict[object, str] | None = None) -> SafeString:
        """Renderings that are given the same `pieces` share their `{% same_for_all %}` parts."""
        context = {"card": self, "entry": self.entry, "pieces": pieces}
        return render_to_string(self.template_name, context)


@dataclass(frozen=True, slots=True)
class LogPage:
    cards: list[Card]
    older_than: int | None


def card_for(member: Membership, entry: LogEntry) -> Card:
    return Card(
        entry,
        sight(member, entry),
        is_mine=entry.author_id == member.pk,
        sees_hidden_answers=entry.kind == EntryKind.CALL and member.is_gm,
    )


def with_people(entries: QuerySet[LogEntry]) -> QuerySet[LogEntry]:
    return entries.select_related("author", "voided_by").defer("search_text")


def load_details(entries: Sequence[LogEntry]) -> None:
    """Fetch what cards show, in a number of queries that does not depend on the entries."""
    prefetch_related_objects(
        entries,
        "rolls",
        "exchanges",
        Prefetch("sheet_changes", SheetChange.objects.select_related("character")),
        Prefetch("karma_changes", KarmaEntry.objects.all()),
    )
    load_gatherings(entries)
    _load_steps([entry for entry in entries if entry.exchanges.all()])


def _load_steps(entries: Sequence[LogEntry]) -> None:
    """A Carnevale card names the people it waits for, and any GM who stood in."""
    steps = Prompt.objects.filter(Q(closed_at=None) | Q(stand_in__isnull=False))
    people = steps.select_related("character__owner", "member", "stand_in")
    prefetch_related_objects(entries, Prefetch("prompts", people))


def load_live_details(entries: Sequence[LogEntry]) -> None:
    """Most news is one plain roll, whose card needs only its dice, and fetches any karma itself."""
    prefetch_related_objects(entries, "rolls")
    is_plain = len(entries) == 1 and _is_narrative(entries[0])
    if not is_plain or entries[0].parent_id or entries[0].voided_at:
        load_details(entries)


def _is_narrative(entry: LogEntry) -> bool:
    return any(roll.ruleset == Ruleset.NARRATIVE for roll in entry.rolls.all())


def cards_for(member: Membership, entries: Sequence[LogEntry]) -> list[Card]:
    load_details(entries)
    return [card_for(member, entry) for entry in entries]


def log_page(member: Membership, entries: QuerySet[LogEntry], before: int | None = None) -> LogPage:
    """The newest of `entries`, which have been through the visibility filter."""
    if before:
        entries = entries.filter(pk__lt=before)
    found = list(with_people(entries).order_by("-pk")[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    return LogPage(cards_for(member, shown), shown[-1].pk if len(found) > PAGE_SIZE else None)
