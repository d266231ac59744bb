"""Leaving, removal and account deletion. Rolls stay, and the person's sheets go to the GM."""

from django.db import transaction
from django.utils import timezone

from campaigns.access import fellow_member, require_gm, seats
from campaigns.models import Membership, Role, User
from campaigns.services.campaigns import erase_campaign
from campaigns.services.members import give_role, is_last_gm, lock_person, require_another_gm
from campaigns.services.writing import stamp_shared, update, writing
from characters.services.bulk_actions import pass_to_gm


def remove_member(*, member: Membership, member_id: int) -> Membership:
    with writing(member, even_archived=True):
        require_gm(member)
        other = fellow_member(member, member_id)
        require_another_gm(other)
        _vacate(other, by=member)
        return other


def leave_campaign(*, member: Membership) -> None:
    with writing(member, even_archived=True):
        require_another_gm(member)
        _vacate(member, by=member)


def next_gm(member: Membership) -> Membership | None:
    """Who would run the campaign without its last GM: whoever has been there longest."""
    others = member.campaign.memberships.present().exclude(pk=member.pk)
    return others.order_by("joined_at", "pk").first()


def delete_account(*, user: User) -> None:
    """Their rolls stay, without their name. A campaign with no other member is deleted."""
    deserted = []
    with transaction.atomic():
        lock_person(user)
        for member in seats().filter(user=user).order_by("campaign"):
            with writing(member, even_archived=True) as campaign:
                heir = next_gm(member)
                if heir is None:
                    stamp_shared(campaign, is_whole=False)
                    deserted.append(campaign)
                elif is_last_gm(member):
                    give_role(campaign, heir, Role.GM)
                _vacate(member, by=member)
        user.memberships.update(name="")
        user.delete()
    for campaign in deserted:
        erase_campaign(campaign)


def _vacate(seat: Membership, *, by: Membership) -> None:
    pass_to_gm(member=by, owner=seat)
    update(seat, left_at=timezone.now(), was_removed=seat != by)
    stamp_shared(by.campaign)
