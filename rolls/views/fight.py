"""Dealing Damage, and a game's start and rounds."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.models import Membership
from campaigns.view_helpers import (
    accepted_once,
    cleaned,
    done,
    gm_view,
    member_view,
    once,
    page,
)
from rolls.forms.fight import DamageForm, GameForm
from rolls.game import fighters, gangs_in_play
from rolls.roller.carnevale import possible_targets
from rolls.services.damage import cast_spell, deal_damage
from rolls.services.game import start_game, start_round


@member_view
@require_http_methods(["GET", "POST"])
def damage(request: HttpRequest, member: Membership) -> HttpResponse:
    """`?spell=` names the card of the spell that deals it."""
    characters = possible_targets(member)
    if request.method == "GET":
        spell_id = cleaned(DamageForm(request.GET, characters=()))["spell"]
        spell = cast_spell(member, spell_id).exchanges.all()[0].load().spell if spell_id else None
        initial = {"spell": spell_id, "label": spell.name if spell else ""}
        form = DamageForm(None, initial=initial, characters=characters)
        return page(request, member, "rolls/damage_dialog.html", form=form, spell=spell)
    form = DamageForm(request.POST, characters=characters)

    def act() -> object:
        asked = form.cleaned_data
        return deal_damage(
            member=member,
            victim_ids=asked["victims"],
            blow=form.blow(),
            label=asked["label"],
            spell_entry_id=asked["spell"],
        )

    if accepted_once(request, member, form, act):
        return done(request, member, _("The Damage is in the log."))
    return page(request, member, "rolls/damage_dialog.html#form", form=form)


@gm_view
@require_http_methods(["GET", "POST"])
def new_game(request: HttpRequest, member: Membership) -> HttpResponse:
    gangs = sorted(set(fighters(member.campaign).values_list("gang", flat=True)))
    ticked = gangs_in_play(member.campaign) or gangs
    if request.method == "GET":
        form = GameForm(None, gangs=gangs, ticked=ticked)
        return page(request, member, "rolls/game_dialog.html", form=form, has_gangs=bool(gangs))
    form = GameForm(request.POST, gangs=gangs, ticked=ticked)

    def act() -> object:
        return start_game(member=member, gangs=form.cleaned_data["gangs"])

    if accepted_once(request, member, form, act):
        return done(request, member, _("The game has begun."))
    return page(request, member, "rolls/game_dialog.html#form", form=form)


@gm_view
@require_POST
def new_round(request: HttpRequest, member: Membership) -> HttpResponse:
    once(request, member, lambda: start_round(member=member))
    return done(request, member, _("Round %(round)d has begun.") % {"round": member.campaign.round})
