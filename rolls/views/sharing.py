"""Taking a roll to a forum: its permalink, its copies as text, and the link that proves it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import listed_entry
from campaigns.addresses import public_url
from campaigns.models import EntryKind, Membership, ShareLink
from campaigns.services.sharing import revoke_share, share_roll
from campaigns.view_helpers import member_view, page
from campaigns.visibility import Sight, listed_entries
from rolls.access import prompts, waits_for
from rolls.log.cards import Card, cards_for, log_page
from rolls.log.copies import copies
from rolls.log.plain_text import entry_lines
from rolls.log.prefetch import load_details


@member_view
@require_safe
@never_cache
def permalink(request: HttpRequest, member: Membership, entry_id: int) -> HttpResponse:
    entry = listed_entry(member, entry_id)
    if entry.kind == EntryKind.CALL and not member.campaign.archived_at:
        for prompt in prompts().filter(entry=entry, closed_at=None):
            if waits_for(member, prompt):
                return redirect(f"{member.campaign.get_absolute_url()}#prompt-{prompt.pk}")
    card = cards_for(member, [entry])[0]
    following = log_page(member, listed_entries(member).filter(parent=entry))
    context = copies(request, member, card)
    return page(
        request, member, "rolls/log/entry.html", card=card, entry=entry, log=following, **context
    )


@member_view
@require_POST
def share(request: HttpRequest, member: Membership, entry_id: int) -> HttpResponse:
    share_roll(member=member, entry_id=entry_id)
    return _copies_again(request, member, entry_id)


@member_view
@require_POST
def unshare(request: HttpRequest, member: Membership, entry_id: int) -> HttpResponse:
    revoke_share(member=member, entry_id=entry_id)
    return _copies_again(request, member, entry_id)


def _copies_again(request: HttpRequest, member: Membership, entry_id: int) -> HttpResponse:
    card = cards_for(member, [listed_entry(member, entry_id)])[0]
    context = copies(request, member, card)
    return page(request, member, "rolls/log/copies.html", entry=card.entry, **context)


@require_safe
@never_cache
def shared_roll(request: HttpRequest, secret: str) -> HttpResponse:
    links = ShareLink.objects.select_related("entry__author", "entry__campaign")
    entry = get_object_or_404(links, secret=secret).entry
    load_details([entry])
    card = Card(entry, Sight.FULL, is_mine=False, has_menu=False)
    title, *lines = entry_lines(card)
    # Link previews are cut short, so the line that says the roll is void comes first.
    summary = " · ".join([lines.pop(), *lines] if entry.voided_at else lines)
    context = {"card": card, "entry": entry, "title": title, "summary": summary}
    response = render(request, "rolls/log/shared.html", context | {"site": public_url(request, "")})
    response["X-Robots-Tag"] = "noindex"
    return response
