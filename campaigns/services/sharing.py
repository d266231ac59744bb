"""Links that show one roll to people outside the campaign."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaigns.access import controls_entry, listed_entry
from campaigns.errors import Refused
from campaigns.models import EntryKind, LogEntry, Membership, ShareLink
from campaigns.services.writing import writing


def is_shareable(entry: LogEntry) -> bool:
    return entry.kind == EntryKind.ROLL and entry.is_public


def may_share(member: Membership, entry: LogEntry) -> bool:
    return controls_entry(member, entry) and (member.is_gm or member.campaign.players_share_rolls)


def share_roll(*, member: Membership, entry_id: int) -> ShareLink:
    with writing(member, even_archived=True):
        entry = listed_entry(member, entry_id)
        if not may_share(member, entry):
            raise PermissionDenied(_("A GM can share a roll, or let players share their own."))
        if not is_shareable(entry):
            raise Refused(_("Only a public roll can be shared."))
        return ShareLink.objects.get_or_create(entry=entry)[0]


def revoke_share(*, member: Membership, entry_id: int) -> None:
    with writing(member, even_archived=True):
        entry = listed_entry(member, entry_id)
        if not controls_entry(member, entry):
            raise PermissionDenied(_("Only the roller or a GM can revoke that link."))
        ShareLink.objects.filter(entry=entry).delete()
