"""Where secret links lead: an invitation, and the link that makes the first operator."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache

from campaigns import limits
from campaigns.access import seats
from campaigns.models import Invitation, Role, User
from campaigns.services import operators
from campaigns.services.invitations import accept_invitation, require_open
from campaigns.sign_in_or_up import SignInOrUp


@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitations = Invitation.objects.filter(campaign__is_whole=True)
    invitation = get_object_or_404(invitations.select_related("campaign", "seat"), secret=secret)
    members = seats().filter(campaign=invitation.campaign)
    if members.filter(user=request.user.pk).exists():
        return redirect(invitation.campaign)
    require_open(invitation)

    def take_a_seat(user: User) -> None:
        limits.count(limits.NEW_SEATS, user.pk)
        accept_invitation(user=user, invitation=invitation)

    sign_in = SignInOrUp(request)
    if sign_in.accepted(take_a_seat):
        return redirect(invitation.campaign)
    host = members.filter(role=Role.GM).first()
    return sign_in.page("campaigns/join.html", invitation=invitation, host=host)


@never_cache
def become_operator(request: HttpRequest, secret: str) -> HttpResponse:
    operators.require_operator_link(secret)
    sign_in = SignInOrUp(request)
    if sign_in.accepted(lambda user: operators.become_operator(user=user, secret=secret)):
        return redirect("admin:index")
    return sign_in.page("campaigns/accounts/operator.html")
