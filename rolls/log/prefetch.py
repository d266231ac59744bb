"""Fetching for the cards that gather other rolls: calls and extended actions."""

from collections.abc import Sequence

from django.db.models import Prefetch, prefetch_related_objects

from campaigns.models import EntryKind, LogEntry
from rolls.models import CalledCharacter, Contributor, ExtendedAction


def load_gatherings(entries: Sequence[LogEntry]) -> None:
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
    steps = LogEntry.objects.only("parent", "kind", "data", "voided_at")
    prefetch_related_objects(
        actions,
        Prefetch("entry__children", steps),
        Prefetch("contributors", Contributor.objects.select_related("character")),
    )
