"""A GM's changes to a finished roll: revealing it, or judging it at another difficulty."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import listed_entry
from campaigns.models import Membership
from campaigns.view_helpers import accepted_once, done, gm_view, once, page
from rolls.forms.entries import RejudgeForm
from rolls.services.rejudge import rejudge_roll
from rolls.services.reveal import reveal_roll


@gm_view
@require_POST
def reveal(request: HttpRequest, member: Membership, entry_id: int) -> HttpResponse:
    once(request, member, lambda: reveal_roll(member=member, entry_id=entry_id))
    return done(request, member)


@gm_view
@require_POST
def rejudge(request: HttpRequest, member: Membership, entry_id: int) -> HttpResponse:
    entry = listed_entry(member, entry_id)
    form = RejudgeForm(request.POST)

    def act() -> object:
        return rejudge_roll(member=member, entry_id=entry_id, **form.cleaned_data)

    if accepted_once(request, member, form, act):
        return done(request, member)
    return page(
        request, member, "rolls/log/menu.html#rejudge", entry=entry, form=form, rejudge=form
    )
