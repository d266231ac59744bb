"""Changing a sheet by hand or from a file. Each change leaves a line in the sheet's history."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from campaigns.errors import Refused
from campaigns.models import KarmaCause, Membership
from campaigns.services.karma import change_karma
from campaigns.services.writing import update, writing
from characters.access import controlled_character, require_active
from characters.checks import check_sheet
from characters.field_permissions import check_field_permissions
from characters.merging import merge
from characters.models import Character, SheetEdit
from characters.models.character import LINE_MODELS
from characters.models.history import stored_edit
from characters.services.numbers import change_number, stamp_character
from characters.sheet import NUMBER_LIMITS, POINTS_LEFT, Sheet
from characters.snapshot import (
    FIELDS,
    Lines,
    Snapshot,
    snapshot_from,
    snapshot_of,
    with_abilities_read,
    with_points_following,
)


def edit_character(
    *, member: Membership, character_id: int, sheet: Sheet, reason: str = ""
) -> Character:
    """Make the character's sheet this one. A line keeps its id while it keeps its name."""
    with writing(member):
        character, stored = _open(member, character_id)
        if sheet.ruleset != character.ruleset:
            message = _("%(name)s uses the other rule set.") % {"name": character}
            raise Refused(message, field="ruleset")
        wanted = snapshot_from(sheet, stored)
        following = _following(stored, wanted).values
        for left in wanted.values.keys() & POINTS_LEFT:
            # A whole sheet states its points left, so they may fall to fit but never rise.
            wanted.values[left] = min(wanted.values[left], following[left])
        _store(member, character, stored, wanted, reason)
        return character


def revise_character(
    *,
    member: Membership,
    character_id: int,
    seen: Snapshot,
    mine: Snapshot,
    choices: Mapping[str, str],
    reason: str = "",
) -> Character:
    """Store what the member changed since `seen`, and leave what others changed meanwhile.

    Raises `Clashed` where both changed one thing and `choices` does not say which stays.
    """
    with writing(member):
        character, stored = _open(member, character_id)
        wanted = merge(seen=seen, mine=mine, theirs=stored, choices=choices)
        _store(member, character, stored, _following(stored, wanted), reason)
        return character


def set_number(
    *,
    member: Membership,
    character_id: int,
    field: str,
    trait_id: int | None = None,
    seen: int,
    value: int,
    choices: Mapping[str, str],
) -> None:
    """One cell of the GM's grid: a number of the sheet, or a trait's rating."""
    with writing(member):
        character, stored = _open(member, character_id)
        traits = stored.lines.get("traits", {})
        if field == "rating" and trait_id in traits:
            before, after = (
                Snapshot(lines={"traits": traits | {trait_id: traits[trait_id] | {field: number}}})
                for number in (seen, value)
            )
        elif field in {*NUMBER_LIMITS, "karma"} and field in FIELDS[character.ruleset]:
            before, after = Snapshot({field: seen}), Snapshot({field: value})
        else:
            raise Refused(_("That number is not on the sheet of %(name)s.") % {"name": character})
        wanted = merge(seen=before, mine=after, theirs=stored, choices=choices)
        _store(member, character, stored, _following(stored, wanted), "")


def record_edit(
    member: Membership, character: Character, *, before: Any = None, after: Any = None, **what: Any
) -> None:
    values = stored_edit(before, after)
    SheetEdit.objects.create(character=character, member=member, values=values, **what)


def _open(member: Membership, character_id: int) -> tuple[Character, Snapshot]:
    character = controlled_character(member, character_id)
    require_active(character)
    return character, snapshot_of(character, with_gm_notes=member.is_gm)


def _following(stored: Snapshot, wanted: Snapshot) -> Snapshot:
    return Snapshot(with_points_following(stored.values, wanted.values), wanted.lines)


def _store(
    member: Membership, character: Character, stored: Snapshot, wanted: Snapshot, reason: str
) -> None:
    wanted = with_abilities_read(stored, wanted)
    check_sheet(wanted)
    check_field_permissions(member, character, stored, wanted)
    for field, value in wanted.values.items():
        _store_value(member, character, field, value, reason)
    for group, lines in wanted.lines.items():
        if list(lines.items()) != list(stored.lines[group].items()):
            _store_lines(character, group, stored.lines[group], lines)
            _record_lines(member, character, group, stored.lines[group], lines, reason)
            stamp_character(member.campaign, character)


def _store_value(
    member: Membership, character: Character, field: str, value: Any, reason: str
) -> None:
    now = character.karma.value if field == "karma" else getattr(character, field)
    if value == now:
        return
    if field == "karma":
        cause = KarmaCause.SHEET
        change_karma(
            member=member, track=character.karma, by=value - now, cause=cause, reason=reason
        )
    elif field in NUMBER_LIMITS:
        by = value - now
        change_number(
            member=member,
            character=character,
            field=field,
            by=by,
            must_fit=True,
            is_reset=True,
            reason=reason,
        )
    else:
        record_edit(member, character, field=field, before=now, after=value, reason=reason)
        if field == "gm_notes":
            # Not `stamp_character`: players would get an event for what they may not see.
            update(character, gm_notes=value, gm_notes_revision=member.campaign.revision)
            update(member.campaign, beside_revision=member.campaign.revision)
        else:
            stamp_character(member.campaign, character, **{field: value})


def _store_lines(character: Character, group: str, stored: Lines, wanted: Lines) -> None:
    model, rows = LINE_MODELS[group], getattr(character, group)
    if gone := stored.keys() - wanted.keys():
        rows.filter(pk__in=gone).delete()
    positions = dict(rows.values_list("pk", "position"))
    added = []
    for position, (pk, line) in enumerate(wanted.items()):
        if pk not in stored:
            added.append(model(character=character, position=position, **line))
        elif (stored[pk], positions[pk]) != (line, position):
            rows.filter(pk=pk).update(position=position, **line)
    rows.bulk_create(added)


def _record_lines(
    member: Membership, character: Character, group: str, stored: Lines, wanted: Lines, reason: str
) -> None:
    for pk, line in (stored | wanted).items():
        before, after = stored.get(pk), wanted.get(pk)
        what = {"group": group, "line": line["name"], "reason": reason}
        if before is None or after is None:
            record_edit(member, character, before=before, after=after, **what)
            continue
        for column in line:
            if (old := before[column]) != (new := after[column]):
                record_edit(member, character, field=column, before=old, after=new, **what)
