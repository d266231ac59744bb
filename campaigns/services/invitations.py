"""Invitation links: one for the whole group, and one for each seat that awaits its person."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access import fellow_member, require_gm, seats
from campaigns.errors import Gone, Refused
from campaigns.limits import MEMBERS_PER_CAMPAIGN
from campaigns.models import Invitation, Membership, Role, User
from campaigns.services.members import check_room_for, lock_person
from campaigns.services.writing import stamp_shared, update, writing

LIFETIME = timedelta(days=14)


def create_invitation(*, member: Membership, seat: Membership | None = None) -> Invitation:
    """Create a link for the group or for one seat, and revoke the one that it replaces."""
    with writing(member) as campaign:
        require_gm(member)
        if seat and fellow_member(member, seat.pk).user_id:
            raise Refused(_("%(name)s has already taken that seat.") % {"name": seat})
        now = timezone.now()
        campaign.invitations.open().filter(seat=seat).update(revoked_at=now)
        secret = secrets.token_urlsafe(18)
        return campaign.invitations.create(secret=secret, seat=seat, expires_at=now + LIFETIME)


def revoke_invitation(*, member: Membership, invitation_id: int) -> None:
    with writing(member, even_archived=True) as campaign:
        require_gm(member)
        update(get_object_or_404(campaign.invitations, pk=invitation_id), revoked_at=timezone.now())


def require_open(invitation: Invitation) -> None:
    if not Invitation.objects.open().filter(pk=invitation.pk).exists():
        raise Gone(_("This invitation has run out or been revoked. Ask the GM for a new link."))


@transaction.atomic
def accept_invitation(*, user: User, invitation: Invitation) -> Membership:
    lock_person(user)
    if member := seats().filter(user=user, campaign=invitation.campaign_id).first():
        return member
    check_room_for(user)
    member = invitation.seat or invitation.campaign.memberships.create()
    with writing(member) as campaign:
        require_open(invitation)
        removals = campaign.memberships.filter(user=user, was_removed=True)
        if removals.filter(left_at__gt=invitation.created_at).exists():
            raise Refused(_("You were removed from this campaign. Ask the GM for a new link."))
        if campaign.memberships.present().count() >= MEMBERS_PER_CAMPAIGN:
            message = _("This campaign is full: it has %(limit)d members.")
            raise Refused(message % {"limit": MEMBERS_PER_CAMPAIGN})
        role = Role.GM if campaign.no_narrator else member.role
        update(member, user=user, name=user.username, role=role, joined_at=timezone.now())
        stamp_shared(campaign)
    return member
