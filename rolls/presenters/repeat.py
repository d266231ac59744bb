"""What a card's Roll again button would roll."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.models import LogEntry, Visibility
from rolls.engine.exchange.state import ACTIVE
from rolls.models.exchange import first_exchange
from rolls.models.roll import narrative_roll
from rolls.plans.narrative import NarrativePlan
from rolls.presenters import carnevale, narrative
from rolls.services.carnevale import visibility_asked


@dataclass(frozen=True, slots=True)
class Repeat:
    pool: str
    warnings: list[str]
    """What it costs, and how it differs from the card as it now reads."""


def repeat_of(entry: LogEntry) -> Repeat:
    warnings = []
    if roll := narrative_roll(entry):
        plan = NarrativePlan.of(roll)
        pool, visibility = narrative.pool_sum(plan), plan.order.visibility
        if plan.order.difficulty != plan.terms.difficulty:
            warnings.append(
                _("at difficulty %(difficulty)d") % {"difficulty": plan.order.difficulty}
            )
        if plan.order.wager:
            warnings.append(_("wagers %(count)d conviction") % {"count": plan.order.wager})
    else:
        state = first_exchange(entry)
        assert state
        pool, visibility = carnevale.pool_sum(state), visibility_asked(entry)
        if will := state.will_cost(ACTIVE):
            warnings.append(_("costs %(count)d Will") % {"count": will})
    if visibility != entry.visibility:
        warnings.append(str(Visibility(visibility).label))
    return Repeat(pool, warnings)
