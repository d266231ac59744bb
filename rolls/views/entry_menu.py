"""What can be done with one card. It is fetched on demand, so that cards are alike for everyone."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import listed_entry
from campaigns.models import Membership
from campaigns.view_helpers import accepted_once, done, gm_view, member_view, page
from rolls.forms.entries import VoidForm
from rolls.log.cards import cards_for
from rolls.log.menu import menu_options
from rolls.services.void import is_voidable, void_roll


@member_view
@require_safe
def entry_menu(request: HttpRequest, member: Membership, entry_id: int) -> HttpResponse:
    entry = listed_entry(member, entry_id)
    may_void = member.is_gm and is_voidable(entry) and not member.campaign.archived_at
    card = cards_for(member, [entry])[0]
    return page(
        request,
        member,
        "rolls/log/entry_menu.html",
        entry=entry,
        card=card,
        form=VoidForm() if may_void else None,
        **menu_options(request, member, card),
    )


@gm_view
@require_POST
def void(request: HttpRequest, member: Membership, entry_id: int) -> HttpResponse:
    entry = listed_entry(member, entry_id)
    form = VoidForm(request.POST)

    def act() -> object:
        return void_roll(member=member, entry_id=entry.pk, reason=form.cleaned_data["reason"])

    if accepted_once(request, member, form, act):
        return done(request, member)
    return page(request, member, "rolls/log/entry_menu.html#void", entry=entry, form=form)
