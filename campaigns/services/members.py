"""Roles and seats. A campaign always keeps a GM."""

from django.db.models import F
from django.utils.translation import gettext as _

from campaigns.access import fellow_member, require_gm, seats
from campaigns.errors import Refused
from campaigns.limits import CAMPAIGNS_PER_PERSON
from campaigns.models import Campaign, Membership, Role, User
from campaigns.services.writing import stamp_shared, update, writing


def change_role(*, member: Membership, member_id: int, role: Role) -> None:
    with writing(member, even_archived=True) as campaign:
        require_gm(member)
        other = fellow_member(member, member_id)
        if other.role != role:
            require_another_gm(other)
            give_role(campaign, other, role)


def is_last_gm(member: Membership) -> bool:
    """A GM whose account is deactivated cannot run the campaign, and so does not count."""
    gms = member.campaign.memberships.present().filter(role=Role.GM, user__is_active=True)
    return member.is_gm and not gms.exclude(pk=member.pk).exists()


def give_role(campaign: Campaign, member: Membership, role: Role) -> None:
    """Call inside `writing`. The member's open pages reload, since what they may see changes."""
    update(member, role=role, revision=campaign.revision)
    stamp_shared(campaign)


def lock_person(user: User) -> None:
    """Make one person's changes of membership happen one at a time. Call it before `writing`."""
    User.objects.filter(pk=user.pk).update(is_active=F("is_active"))


def check_room_for(user: User) -> None:
    lock_person(user)
    if seats().filter(user=user).count() >= CAMPAIGNS_PER_PERSON:
        message = _("One person can be in %(limit)d campaigns. Leave or delete one first.")
        raise Refused(message % {"limit": CAMPAIGNS_PER_PERSON})


def require_another_gm(member: Membership) -> None:
    if is_last_gm(member):
        raise Refused(_("A campaign needs a GM. Make someone else a co-GM first."))
