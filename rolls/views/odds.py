"""The calculator. All of its state is in the address, so any view of it can be shared."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import limits
from campaigns.models import Ruleset
from campaigns.view_helpers import is_htmx
from rolls import dice
from rolls.engine.carnevale import Kind
from rolls.forms.odds import CARNEVALE_FORMS, BasicForm, NarrativeForm
from rolls.odds.answer import Answer, carnevale_answer, narrative_answer
from rolls.odds.names import kind_name
from rolls.odds.samples import Sample, carnevale_sample, narrative_sample


@require_safe
@never_cache
@limits.limited(limits.ODDS, methods=("GET", "HEAD"))
def odds(request: HttpRequest) -> HttpResponse:
    query = request.GET
    context: dict[str, Any] = {"ruleset": Ruleset.NARRATIVE, "rulesets": reversed(Ruleset)}
    form: BasicForm | NarrativeForm
    if query.get("ruleset") == Ruleset.CARNEVALE:
        form = CARNEVALE_FORMS.get(query.get("kind", ""), BasicForm)(query)
        kinds = {kind: kind_name(kind) for kind in Kind}
        context |= {"ruleset": Ruleset.CARNEVALE, "kind": form.kind, "kinds": kinds}
    else:
        form = NarrativeForm(query)
    context["form"] = form

    if form.is_valid():
        if "try" in query:
            context["sample"] = _sample(form)
        if is_htmx(request) and "try" in query:
            return render(request, "rolls/odds.html#sample", context)
        context["answer"] = _answer(form)
    return render(request, "rolls/odds.html" + "#calculator" * is_htmx(request), context)


def _answer(form: BasicForm | NarrativeForm) -> Answer:
    if isinstance(form, NarrativeForm):
        return narrative_answer(form.cleaned_data["dice"], form.terms, form.goal)
    return carnevale_answer(form.question)


def _sample(form: BasicForm | NarrativeForm) -> Sample:
    if isinstance(form, NarrativeForm):
        return narrative_sample(dice.throw(form.cleaned_data["dice"]), form.terms)
    return carnevale_sample(form.question, dice.throw)
