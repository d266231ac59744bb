from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rolls.reference.page import chapters_by_game, listed_abilities, listed_actions


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    abilities = listed_abilities()
    context = {
        "games": chapters_by_game(abilities),
        "abilities": abilities,
        "actions": listed_actions(),
    }
    return render(request, "rolls/rules.html", context)
