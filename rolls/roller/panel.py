"""The panel that rolls: pick who, and get their rule set's form."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.models import Membership, Ruleset, Visibility
from campaigns.visibility import visibilities_for
from characters.access import playable_characters
from characters.models import Character
from characters.stage import default_visibility
from rolls.roller import carnevale, narrative

BLANK_FORMS = {Ruleset.NARRATIVE: narrative.blank_form, Ruleset.CARNEVALE: carnevale.blank_form}
PICKED = ("attribute", "skill", "action")
"""The fields that a link from a sheet may fill in."""


def roller_context(request: HttpRequest, member: Membership) -> dict[str, Any]:
    """`?as=` names a character's id, or a rule set for dice with no character."""
    characters = list(playable_characters(member))
    characters.sort(key=lambda each: (each.is_off_stage, each.owner_id not in (member.pk, None)))
    choices: dict[str, Character | Ruleset] = {str(each.pk): each for each in characters}
    choices |= {ruleset.value: ruleset for ruleset in member.campaign.rulesets}
    wanted = request.GET.get("as") or request.COOKIES.get("rolling_as", "")
    off_stage = {str(each.pk) for each in characters if each.is_off_stage}
    chosen = wanted if wanted in choices else next(key for key in choices if key not in off_stage)
    choice = choices[chosen]
    visibility = _chosen_visibility(request, member)
    picked = {"visibility": visibility}
    if isinstance(choice, Character):
        linked = request.GET if chosen == wanted else {}
        picked |= {name: str(linked[name]) for name in PICKED if name in linked}
        picked["visibility"] = default_visibility(choice, otherwise=visibility)
        form = BLANK_FORMS[Ruleset(choice.ruleset)](member, choice, picked)
    else:
        form = BLANK_FORMS[choice](member, None, picked)
    return {
        "playable": characters,
        "rolling_as": chosen,
        "chosen_visibility": visibility,
        "form_template": form.pop("template"),
    } | form


def _chosen_visibility(request: HttpRequest, member: Membership) -> str:
    """The member's last choice in this browser, which `visibility.js` writes as it is made."""
    chosen = request.COOKIES.get(f"visibility_{member.pk}", Visibility.PUBLIC)
    # Someone who is no longer a GM cannot roll in secret, but has not asked to roll in public.
    return chosen if chosen in visibilities_for(member) else Visibility.PRIVATE


def remember_choice(
    member: Membership, context: dict[str, Any], reply: HttpResponse
) -> HttpResponse:
    """Have this browser start on the same choice next time."""
    table = member.campaign.get_absolute_url()
    reply.set_cookie(
        "rolling_as", context["rolling_as"], max_age=365 * 86400, path=table, samesite="Lax"
    )
    return reply
