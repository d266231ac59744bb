"""Voiding: the card stays, struck through, and what it cost or caused is given back."""

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access import listed_entry, require_gm
from campaigns.errors import Conflict, Refused
from campaigns.models import EntryKind, KarmaCause, LogEntry, Membership
from campaigns.services.karma import change_karma
from campaigns.services.log import stamp_entry
from campaigns.services.writing import writing
from characters.services.numbers import change_number
from rolls.services.actions import refresh_action
from rolls.services.prompts import close_prompts

VOIDABLE = (EntryKind.ROLL, EntryKind.CALL, EntryKind.KARMA)


def is_voidable(entry: LogEntry) -> bool:
    return entry.kind in VOIDABLE and not entry.voided_at


def void_roll(*, member: Membership, entry_id: int, reason: str) -> LogEntry:
    with writing(member):
        require_gm(member)
        entry = listed_entry(member, entry_id)
        if entry.kind not in VOIDABLE:
            raise Refused(_("Only a roll, a call or spent karma can be voided."))
        if not is_voidable(entry):
            raise Conflict(_("That has already been voided."))
        undo_entry(member=member, entry=entry, reason=reason)
        return entry


def undo_entry(*, member: Membership, entry: LogEntry, reason: str) -> None:
    """Reverse an entry and its children, newest first. The caller has checked who may."""
    campaign = member.campaign
    for child in entry.children.filter(voided_at=None, kind__in=VOIDABLE).order_by("-pk"):
        undo_entry(member=member, entry=child, reason=reason)
    for change in entry.sheet_changes.exclude(amount=0).select_related("character").reverse():
        change_number(
            member=member,
            character=change.character,
            field=change.field,
            by=-change.amount,
            entry=entry,
            reason=reason,
            is_refund=True,
        )
    for karma in entry.karma_changes.exclude(amount=0).select_related("track").reverse():
        change_karma(
            member=member,
            track=karma.track,
            by=-karma.amount,
            cause=KarmaCause.VOID,
            reason=reason,
            entry=entry,
        )
    close_prompts(campaign, entry.prompts.all())
    stamp_entry(
        campaign, entry, outer=True, voided_at=timezone.now(), voided_by=member, void_reason=reason
    )
    if entry.parent and entry.parent.kind == EntryKind.ACTION:
        refresh_action(campaign, entry.parent, since=entry)
    elif entry.parent:
        stamp_entry(campaign, entry.parent)
