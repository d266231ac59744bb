"""Undoing what a voided entry did to the sheets."""

from django.db.models import F, Q, Sum

from campaigns.models import EntryKind, LogEntry, Membership
from campaigns.replay import Asked, Refund, replayed
from characters.models import Character
from characters.services.numbers import change_number, limits_of
from characters.sheet import points_left_after

# Version 1.0.0 did not mark resets, but only a new game or round changed numbers from a notice.
IS_RESET = Q(is_reset=True) | Q(entry__kind=EntryKind.NOTICE)


def undo_sheet_changes(*, member: Membership, entry: LogEntry, reason: str) -> None:
    """Leave each number as it would be without `entry`. Call this before marking it void."""
    totals = entry.sheet_changes.values_list("character", "field").annotate(Sum("amount"))
    for character_id, field, applied in totals.order_by("character", "field"):
        character = Character.objects.get(pk=character_id)
        with_entry, without_entry = _replays(character, field, entry)
        refund = Refund.of(applied=applied, with_entry=with_entry, without_entry=without_entry)
        if refund.asked:
            change_number(
                member=member,
                character=character,
                field=field,
                by=refund.by,
                refund_asked=refund.asked,
                entry=entry,
                reason=reason,
            )


def _replays(character: Character, field: str, entry: LogEntry) -> tuple[int, int]:
    """The number with and without the entry, from its last reset on."""
    reset = character.changes.filter(IS_RESET, field=field).last()
    since = character.changes.filter(pk__gt=reset.pk if reset else 0)
    # Points left are bounded by their starting value, which may have changed along the way.
    fields = {field, field.removesuffix("_left")}
    rows = list(since.filter(field__in=fields).annotate(voided_at=F("entry__voided_at")))
    now = getattr(character, field)
    start = reset.after if reset else next((r.before for r in rows if r.field == field), now)
    limit = next((r.before for r in rows if r.field != field), limits_of(character, field)[1])
    kept = dropped = start
    for row in rows:
        if row.field != field:
            kept, dropped = (points_left_after(left, limit, row.after) for left in (kept, dropped))
            limit = row.after
        elif not row.voided_at:
            change = [Asked(row.wanted, row.entry_id)]
            kept = replayed(kept, limit, change)
            dropped = replayed(dropped, limit, change, without=entry.pk)
    return kept, dropped
