"""From a stored roll to the row that statistics add up."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from campaigns.models import Ruleset
from rolls.engine.dice import SIDES
from rolls.engine.exchange.state import Side
from rolls.engine.odds import carnevale_odds, narrative_odds, question_for
from rolls.models import Roll, Tally
from rolls.models.tally import CERTAIN
from rolls.plans.narrative import NarrativePlan


def digit(face: int) -> str:
    return str(face % SIDES)


def record_tally(roll: Roll) -> None:
    if tally := tally_of(roll):
        tally.save()


def tally_of(roll: Roll) -> Tally | None:
    """None when any of the dice behind the outcome were entered by hand."""
    if roll.by_hand:
        return None
    if roll.ruleset == Ruleset.NARRATIVE:
        plan = NarrativePlan.of(roll)
        return _tally(roll, roll.faces, narrative_odds(plan.dice, plan.terms).outcomes)

    state, seat = roll.exchange_and_seat()
    if state.by_hand:
        return None
    side = state.sides[seat]
    # The faces that were kept lean high, so a check of fairness needs those thrown away too.
    faces = (*side.thrown, *side.second_faces)
    if not roll.outcome:
        return _tally(roll, faces, {})
    unthrown = replace(
        state, sides=tuple(Side(each.fighter, each.declared) for each in state.sides)
    )
    return _tally(roll, faces, carnevale_odds(question_for(unthrown)).outcomes)


def _tally(roll: Roll, faces: Iterable[int], chances: Mapping[Any, Fraction]) -> Tally:
    return Tally(
        entry_id=roll.entry_id,
        character_id=roll.character_id,
        ruleset=roll.ruleset,
        outcome=roll.outcome,
        faces="".join(map(digit, faces)),
        **{outcome: round(chance * CERTAIN) for outcome, chance in chances.items()},
    )
