"""What the narrative roll form shows: its choices, and what it would roll."""

from typing import Any

from campaigns.models import Membership
from campaigns.view_helpers import accepted
from characters.models import Character
from rolls.forms.narrative import NarrativeRollForm
from rolls.odds.bar import narrative_bar
from rolls.plans.narrative import plan_narrative, wager_limit
from rolls.presenters.narrative import band_name, conditions, pool_sum

TEMPLATE = "rolls/narrative_form.html"
STARTING_DICE = 5


def blank_form(
    member: Membership, character: Character | None, picked: dict[str, str]
) -> dict[str, Any]:
    start = {"character": character.pk} if character else {"dice": STARTING_DICE}
    fields = NarrativeRollForm.base_fields.items()
    defaults = {name: field.initial for name, field in fields if field.initial is not None}
    return form_context(
        member, NarrativeRollForm(defaults | start | picked, member=member), character
    )


def form_context(
    member: Membership, form: NarrativeRollForm, character: Character | None
) -> dict[str, Any]:
    """The form with what it would roll, or with why it would not."""
    form.offer_traits(list(character.traits.all()) if character else [])
    context: dict[str, Any] = {"form": form, "character": character, "template": TEMPLATE}
    is_valid = form.is_valid()
    if "difficulty" in form.cleaned_data:
        form["difficulty"].help_text = band_name(form.cleaned_data["difficulty"])

    def preview() -> None:
        plan = plan_narrative(member, form.order())[1]
        bar = narrative_bar(plan.dice, plan.terms, conviction=wager_limit(character, plan.order))
        context.update(plan=plan, pool=pool_sum(plan), conditions=conditions(plan), bar=bar)

    if is_valid and (form.order().trait_ids or form.order().dice or not character):
        accepted(form, preview)
    return context
