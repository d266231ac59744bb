from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.models import Ruleset
from rolls.reference import carnevale, narrative
from rolls.reference.examples import examples

GAMES = {Ruleset.NARRATIVE: narrative.CHAPTERS, Ruleset.CARNEVALE: carnevale.CHAPTERS}


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    samples = examples()
    games = {
        ruleset: [
            (chapter.title, [(rule, samples.get(rule.number)) for rule in chapter.rules])
            for chapter in chapters
        ]
        for ruleset, chapters in GAMES.items()
    }
    return render(request, "rolls/rules.html", {"games": games})
