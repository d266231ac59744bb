"""The steps that every change to a sheet goes through. Callers have checked who may make it."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaigns.errors import Refused
from campaigns.models import Campaign, LogEntry, Membership
from campaigns.services.writing import stamp_sidebar, writing
from characters import sheet
from characters.access import OUTER_FIELDS
from characters.models import Appearance, Character, SheetChange
from characters.models.history import label_of


def stamp_character(campaign: Campaign, character: Character, **values: Any) -> None:
    """Store these columns, if any, and tell the tables that may see them."""
    shows_to_others = not character.is_off_stage and not OUTER_FIELDS.isdisjoint(values)
    if shows_to_others or values.get("is_off_stage") not in (None, character.is_off_stage):
        values["outer_revision"] = campaign.revision
    stamp_sidebar(campaign, character, **values)


def limits_of(character: Character, field: str) -> tuple[int, int]:
    """C25: points run from 0 to their starting value."""
    if field in sheet.POINTS_LEFT:
        return 0, getattr(character, field.removesuffix("_left"))
    return sheet.NUMBER_LIMITS[field]


def change_number(
    *,
    member: Membership,
    character: Character,
    field: str,
    by: int,
    must_fit: bool = False,
    entry: LogEntry | None = None,
    reason: str = "",
    is_reset: bool = False,
    refund_asked: int | None = None,
) -> SheetChange:
    """The one way that a number on a sheet changes, karma aside.

    A cost or an edit `must_fit` and is refused otherwise; a consequence is clamped.
    """
    with writing(member) as campaign:
        character.refresh_from_db(fields=list(sheet.NUMBER_LIMITS))
        before = getattr(character, field)
        low, high = limits_of(character, field)
        after = max(low, min(high, before + by))
        if must_fit and after != before + by:
            message = _(
                "%(name)s has %(label)s %(now)d, and it must stay from %(low)d to %(high)d."
            )
            facts = {"name": character, "label": label_of(field), "now": before}
            raise Refused(message % (facts | {"low": low, "high": high}), field=field)
        if after != before:
            stamp_character(campaign, character, **{field: after})
        return SheetChange.objects.create(
            character=character,
            field=field,
            wanted=by if refund_asked is None else refund_asked,
            amount=after - before,
            after=after,
            is_refund=refund_asked is not None,
            is_reset=is_reset,
            reason=reason,
            member=member,
            entry=entry,
        )


def restore_numbers(
    member: Membership,
    characters: Iterable[Character],
    fields: Sequence[str] = (*sheet.POINTS_LEFT, *sheet.STATES, *sheet.ROUND_STATES),
    entry: LogEntry | None = None,
) -> None:
    """Points go back to their starting value, and states to none."""
    unchanged = []
    for character in characters:
        for field in fields:
            fresh = limits_of(character, field)[1] if field in sheet.POINTS_LEFT else 0
            reset: dict[str, Any] = {
                "member": member,
                "character": character,
                "field": field,
                "is_reset": True,
            }
            if by := fresh - getattr(character, field):
                change_number(by=by, entry=entry, **reset)
            else:
                unchanged.append(SheetChange(wanted=0, amount=0, after=fresh, **reset))
    # A number that was already fresh is reset too, or a void could reach into the last game.
    SheetChange.objects.bulk_create(unchanged)


def note_appearances(entry: LogEntry, *characters: Character | None) -> None:
    """Record who takes part in an entry, so that the log can be filtered by character."""
    rows = [Appearance(entry=entry, character=character) for character in characters if character]
    Appearance.objects.bulk_create(rows, ignore_conflicts=True)
