"""What a one-line roll would throw, before it is thrown."""

from dataclasses import dataclass

from campaigns.models import Membership
from rolls.commands.binding import Order
from rolls.odds.bar import Bar, carnevale_bar, narrative_bar
from rolls.plans.carnevale import plan_carnevale
from rolls.plans.narrative import NarrativeOrder, plan_narrative, wager_limit
from rolls.presenters import carnevale, narrative


@dataclass(frozen=True, slots=True)
class Preview:
    pool: str
    conditions: list[str]
    bar: Bar


def preview_of(member: Membership, order: Order) -> Preview:
    if isinstance(order, NarrativeOrder):
        character, plan = plan_narrative(member, order)
        bar = narrative_bar(plan.dice, plan.terms, conviction=wager_limit(character, order))
        return Preview(narrative.pool_sum(plan), narrative.conditions(plan), bar)
    state = plan_carnevale(member, order).before_the_throw()
    return Preview(carnevale.pool_sum(state), carnevale.conditions(state), carnevale_bar(state))
