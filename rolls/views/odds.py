"""The calculator. All of its state is in the address, so any view of it can be shared."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import limits
from campaigns.models import Ruleset
from campaigns.view_helpers import accepted, is_htmx
from rolls import dice
from rolls.engine.carnevale import Kind
from rolls.forms.matchup import MatchupForm
from rolls.forms.odds import CARNEVALE_FORMS, BasicForm, NarrativeForm
from rolls.odds.answer import Answer, carnevale_answer, matchup_answer, narrative_answer
from rolls.odds.names import kind_name
from rolls.odds.samples import Sample, carnevale_sample, matchup_sample, narrative_sample

Form = BasicForm | MatchupForm | NarrativeForm


@require_safe
@never_cache
@limits.limited(limits.ODDS, methods=("GET", "HEAD"))
def odds(request: HttpRequest) -> HttpResponse:
    query = request.GET
    context: dict[str, Any] = {"ruleset": Ruleset.NARRATIVE, "rulesets": reversed(Ruleset)}
    form: Form
    if query.get("ruleset") == Ruleset.CARNEVALE:
        kind = query.get("kind", "")
        is_matchup = kind == MatchupForm.kind
        form = MatchupForm(query) if is_matchup else CARNEVALE_FORMS.get(kind, BasicForm)(query)
        kinds = {str(each): kind_name(each) for each in Kind}
        kinds[MatchupForm.kind] = _("Two characters")
        context |= {"ruleset": Ruleset.CARNEVALE, "kind": form.kind, "kinds": kinds}
    else:
        form = NarrativeForm(query)
    context["form"] = form

    # The rules can refuse a matchup, such as a Drown on a Water Creature.
    if accepted(form, form.matchup) if isinstance(form, MatchupForm) else form.is_valid():
        if "try" in query:
            context["sample"] = _sample(form)
        if is_htmx(request) and "try" in query:
            return render(request, "rolls/odds.html#sample", context)
        context["answer"] = _answer(form)
    return render(request, "rolls/odds.html" + "#calculator" * is_htmx(request), context)


def _answer(form: Form) -> Answer:
    if isinstance(form, MatchupForm):
        return matchup_answer(form.matchup(), form.not_applied())
    if isinstance(form, NarrativeForm):
        return narrative_answer(form.cleaned_data["dice"], form.terms, form.goal)
    return carnevale_answer(form.question)


def _sample(form: Form) -> Sample:
    if isinstance(form, MatchupForm):
        return matchup_sample(form.matchup(), dice.throw)
    if isinstance(form, NarrativeForm):
        return narrative_sample(dice.throw(form.cleaned_data["dice"]), form.terms)
    return carnevale_sample(form.question, dice.throw)
