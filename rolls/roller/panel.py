"""The panel that rolls: pick who, and get their rule set's form."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.models import Membership, Ruleset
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
    if isinstance(choice, Character):
        linked = request.GET if chosen == wanted else {}
        picked = {name: str(linked[name]) for name in PICKED if name in linked}
        picked["visibility"] = default_visibility(choice)
        form = BLANK_FORMS[Ruleset(choice.ruleset)](member, choice, picked)
    else:
        form = BLANK_FORMS[choice](member, None, {})
    return {
        "playable": characters,
        "rolling_as": chosen,
        "form_template": form.pop("template"),
    } | form


def remember_choice(
    member: Membership, context: dict[str, Any], reply: HttpResponse
) -> HttpResponse:
    """Have this browser start on the same choice next time."""
    table = member.campaign.get_absolute_url()
    reply.set_cookie(
        "rolling_as", context["rolling_as"], max_age=365 * 86400, path=table, samesite="Lax"
    )
    return reply
