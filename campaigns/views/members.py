"""The members page: who is here, their roles, and the links that bring more."""

from dataclasses import dataclass

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import fellow_member
from campaigns.addresses import is_local, public_url
from campaigns.forms.campaign import InvitationForm, RoleForm
from campaigns.live.presence import who_is_present
from campaigns.models import Invitation, Membership
from campaigns.services import invitations
from campaigns.services import members as services
from campaigns.services.leaving import leave_campaign, remove_member
from campaigns.view_helpers import cleaned, gm_view, member_view, page


@dataclass(frozen=True, slots=True)
class Link:
    invitation: Invitation
    url: str

    @property
    def qr_code(self) -> SafeString:
        code = segno.make(self.url, micro=False)
        return SafeString(
            code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
        )


@member_view
@require_safe
@never_cache
def members(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign = member.campaign
    seats = list(campaign.memberships.filter(left_at=None))
    links = {
        invitation.seat_id: Link(invitation, public_url(request, invitation.get_absolute_url()))
        for invitation in (campaign.invitations.open() if member.is_gm else ())
    }
    return page(
        request,
        member,
        "campaigns/members.html",
        people=[seat for seat in seats if seat.is_present],
        unclaimed=[(seat, links.get(seat.pk)) for seat in seats if not seat.is_present],
        connected=who_is_present([campaign.pk])[campaign.pk],
        group_link=links.get(None),
        is_unreachable=is_local(public_url(request, "/")),
        is_last_gm=services.is_last_gm(member),
    )


@gm_view
@require_POST
def invite(request: HttpRequest, member: Membership) -> HttpResponse:
    seat_id = cleaned(InvitationForm(request.POST))["seat"]
    seat = fellow_member(member, seat_id) if seat_id else None
    invitations.create_invitation(member=member, seat=seat)
    return _back(request, member, _("The new link is ready."))


@gm_view
@require_POST
def revoke(request: HttpRequest, member: Membership, invitation_id: int) -> HttpResponse:
    invitations.revoke_invitation(member=member, invitation_id=invitation_id)
    return _back(request, member, _("That link no longer works."))


@gm_view
@require_POST
def change_role(request: HttpRequest, member: Membership, member_id: int) -> HttpResponse:
    role = cleaned(RoleForm(request.POST))["role"]
    services.change_role(member=member, member_id=member_id, role=role)
    return _back(request, member, _("The role has changed."))


@gm_view
@require_POST
def remove(request: HttpRequest, member: Membership, member_id: int) -> HttpResponse:
    if member_id == member.pk:
        return _leave(request, member)
    removed = remove_member(member=member, member_id=member_id)
    return _back(request, member, _("%(name)s is no longer a member.") % {"name": removed})


@member_view
@require_POST
def leave(request: HttpRequest, member: Membership) -> HttpResponse:
    return _leave(request, member)


def _leave(request: HttpRequest, member: Membership) -> HttpResponse:
    leave_campaign(member=member)
    messages.success(request, _("You have left %(campaign)s.") % {"campaign": member.campaign})
    return redirect("home")


def _back(request: HttpRequest, member: Membership, news: str) -> HttpResponse:
    messages.success(request, news)
    return redirect("members", member.campaign_id)
