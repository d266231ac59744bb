"""The panel that rolls: pick who, and get their rule set's form."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.models import Membership, Ruleset
from campaigns.views.base import member_view, page
from characters.access import playable_characters
from characters.models import Character
from rolls.views import carnevale, narrative

BLANK_FORMS = {Ruleset.NARRATIVE: narrative.blank_form, Ruleset.CARNEVALE: carnevale.blank_form}
PICKED = ("attribute", "skill", "action")
"""The fields that a link from a sheet may fill in."""


def roller_context(request: HttpRequest, member: Membership) -> dict[str, Any]:
    """`?as=` names a character's id, or a rule set for dice with no character."""
    characters = list(playable_characters(member))
    characters.sort(key=lambda character: character.owner_id not in (member.pk, None))
    choices: dict[str, Character | Ruleset] = {str(each.pk): each for each in characters}
    choices |= {ruleset.value: ruleset for ruleset in member.campaign.rulesets}
    wanted = request.GET.get("as") or request.COOKIES.get("rolling_as", "")
    chosen = wanted if wanted in choices else next(iter(choices))
    choice = choices[chosen]
    if isinstance(choice, Character):
        picked = {name: request.GET[name] for name in PICKED if name in request.GET}
        form = BLANK_FORMS[Ruleset(choice.ruleset)](
            member, choice, picked if chosen == wanted else {}
        )
    else:
        form = BLANK_FORMS[choice](member, None, {})
    return {
        "playable": characters,
        "rolling_as": chosen,
        "form_template": form.pop("template"),
    } | form


@member_view
@require_safe
def roller(request: HttpRequest, member: Membership) -> HttpResponse:
    context = roller_context(request, member)
    only_picker = "picker" in request.GET
    response = page(request, member, "rolls/roller.html" + "#picker" * only_picker, **context)
    table = member.campaign.get_absolute_url()
    response.set_cookie(
        "rolling_as", context["rolling_as"], max_age=365 * 86400, path=table, samesite="Lax"
    )
    return response
