"""Fetching what cards show, for many entries at once."""

from collections.abc import Sequence

from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects

from campaigns.models import EntryKind, KarmaEntry, LogEntry
from characters.models import SheetChange
from rolls.models import CalledCharacter, Contributor, ExtendedAction, Prompt
from rolls.models.roll import narrative_roll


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
    _load_calls_and_actions(entries)
    _load_steps([entry for entry in entries if entry.exchanges.all()])


def _load_steps(entries: Sequence[LogEntry]) -> None:
    """A Carnevale card names the people it waits for, and any GM who stood in."""
    steps = Prompt.objects.filter(Q(closed_at=None) | Q(stand_in__isnull=False))
    people = steps.select_related("character__owner", "member", "stand_in")
    damage = LogEntry.objects.only("parent", "kind", "number", "voided_at")
    prefetch_related_objects(entries, Prefetch("prompts", people), Prefetch("children", damage))


def load_live_details(entries: Sequence[LogEntry]) -> None:
    """Like `load_details`, but with fewer queries for the usual update of one narrative roll."""
    prefetch_related_objects(entries, "rolls")
    is_plain = len(entries) == 1 and narrative_roll(entries[0])
    if not is_plain or entries[0].parent_id or entries[0].voided_at:
        load_details(entries)


def _load_calls_and_actions(entries: Sequence[LogEntry]) -> None:
    """Plain rolls cost no query here, and the rest a fixed few."""
    parts = [entry for entry in entries if entry.parent_id and entry.kind == EntryKind.ROLL]
    prefetch_related_objects(parts, "parent")
    wholes = [*entries, *(part.parent for part in parts if part.parent)]

    of_actions = [entry for entry in wholes if entry.kind == EntryKind.ACTION]
    prefetch_related_objects(of_actions, "action")
    load_progress([entry.action for entry in of_actions])

    calls = [entry for entry in entries if entry.kind == EntryKind.CALL]
    called = CalledCharacter.objects.select_related("answer")
    prefetch_related_objects(
        calls, Prefetch("called", called), "called__answer__rolls", "called__answer__exchanges"
    )


def load_progress(actions: Sequence[ExtendedAction]) -> None:
    steps = LogEntry.objects.only("parent", "kind", "data", "voided_at", "replaces")
    prefetch_related_objects(
        actions,
        Prefetch("entry__children", steps),
        Prefetch("contributors", Contributor.objects.select_related("character")),
    )
