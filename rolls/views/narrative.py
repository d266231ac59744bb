from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaigns.models import Membership, Ruleset
from campaigns.view_helpers import accepted_once, done, member_view, once, page
from characters.access import playable_characters
from rolls.forms.narrative import NarrativeRollForm
from rolls.roller.narrative import form_context
from rolls.services.narrative import repeat_narrative, roll_narrative


def _shown_again(request: HttpRequest, member: Membership, form: NarrativeRollForm) -> HttpResponse:
    form.is_valid()
    narrative = playable_characters(member).filter(ruleset=Ruleset.NARRATIVE)
    character = narrative.filter(pk=form.cleaned_data.get("character") or 0).first()
    context = form_context(member, form, character)
    return page(request, member, context.pop("template"), **context)


@member_view
@require_safe
def preview(request: HttpRequest, member: Membership) -> HttpResponse:
    return _shown_again(request, member, NarrativeRollForm(request.GET, member=member))


@member_view
@require_POST
def roll(request: HttpRequest, member: Membership) -> HttpResponse:
    form = NarrativeRollForm(request.POST, member=member)

    def act() -> object:
        return roll_narrative(member=member, order=form.order(), faces=form.cleaned_data["faces"])

    if accepted_once(request, member, form, act):
        return done(request, member)
    return _shown_again(request, member, form)


@member_view
@require_POST
def roll_again(request: HttpRequest, member: Membership, entry_id: int) -> HttpResponse:
    once(request, member, lambda: repeat_narrative(member=member, entry_id=entry_id))
    return done(request, member)
