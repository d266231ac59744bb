"""One step of an exchange."""

from dataclasses import replace

from rolls.engine import carnevale
from rolls.engine.carnevale import Kind
from rolls.engine.dice import Dice, checked_faces
from rolls.engine.errors import RuleError
from rolls.engine.exchange import outcome, turns
from rolls.engine.exchange.state import Exchange, Need, Offer
from rolls.engine.exchange.steps import (
    Answer,
    AnswerOffer,
    Cancel,
    Change,
    Declare,
    Effect,
    Pay,
    Reroll,
    Rethrow,
    Step,
    Throw,
    WithdrawOffer,
)
from rolls.engine.exchange.turns import Turn


def advance(state: Exchange, step: Step, dice: Dice) -> tuple[Exchange, tuple[Effect, ...]]:
    """Take `step`, then every step after it that leaves nothing to decide.

    A step that is not allowed raises `RuleError` before any die is thrown.
    """
    if isinstance(step, Cancel):
        return _cancel(state)
    turns.check_turn(state, Turn(step.seat, step.answers))
    after = _take(state, step)
    while (automatic := _automatic_step(after, dice)) is not None:
        after = _take(after, automatic)

    effects: list[Effect] = []
    if isinstance(step, Declare) and step.fighter.id is not None and after.will_cost(step.seat):
        effects.append(Pay(step.fighter.id, after.will_cost(step.seat)))
    if after.settled and not state.settled:
        effects.extend(outcome.consequences(after))
        if outcome.offers_opportunity(after):
            after = replace(after, offer=Offer.OPEN)
    return after, tuple(effects)


def declared(state: Exchange, step: Declare) -> Exchange:
    """The state with this declaration made and nothing thrown, so a form can show its pool."""
    side = replace(
        state.sides[step.seat], fighter=step.fighter, declared=step.declaration, next=Need.THROW
    )
    after = state.with_side(step.seat, side)
    if step.target is not None and state.kind is Kind.PROTECTION:
        after = replace(after, target=step.target)

    will = step.declaration.will
    other_dice = sum(part.dice for part in after.parts(step.seat)) - will
    carnevale.check_will(will, other_dice=other_dice)
    cost = after.will_cost(step.seat)
    if cost and step.fighter.id is None:
        raise RuleError("will_needs_a_character")
    if cost > step.fighter.will:
        raise RuleError(
            "not_enough_will", name=step.fighter.name, cost=cost, held=step.fighter.will
        )
    return after


def _take(state: Exchange, step: Answer) -> Exchange:
    if isinstance(step, Declare):
        return declared(state, step)
    if isinstance(step, AnswerOffer):
        return replace(state, offer=Offer.TAKEN if step.taken else Offer.DECLINED)
    if isinstance(step, WithdrawOffer):
        return replace(state, offer=Offer.WITHDRAWN)
    side = state.sides[step.seat]
    match step:
        case Throw():
            faces = checked_faces(step.faces, count=state.dice_to_throw(step.seat))
            side = replace(side, thrown=faces, next=Need.REROLL)
        case Reroll():
            turns.check_rerolls(state, step.seat, step.positions)
            side = replace(side, rerolled=tuple(sorted(step.positions)), next=Need.RETHROW)
        case Rethrow():
            faces = checked_faces(step.faces, count=len(side.rerolled))
            side = replace(side, second_faces=faces, next=None)
    return state.with_side(step.seat, side)


def faces_wanted(state: Exchange, turn: Turn) -> int:
    """How many dice a throw or a rethrow takes."""
    if turn.need is Need.THROW:
        return state.dice_to_throw(turn.seat)
    return len(state.sides[turn.seat].rerolled)


def _automatic_step(state: Exchange, dice: Dice) -> Answer | None:
    for turn in turns.awaited(state):
        if turn.need is Need.REROLL and not turns.has_rerolls_to_decide(state, turn.seat):
            return Reroll(turn.seat)
        if turn.need in (Need.THROW, Need.RETHROW):
            step = Throw if turn.need is Need.THROW else Rethrow
            count = faces_wanted(state, turn)
            if count == 0:
                return step(turn.seat, ())
            if not state.sides[turn.seat].declared.by_hand:
                return step(turn.seat, dice(count))
    return None


def _cancel(state: Exchange) -> tuple[Exchange, tuple[Effect, ...]]:
    if state.cancelled:
        raise RuleError("exchange_cancelled")
    if state.settled:
        raise RuleError("step_is_stale")
    refunds = tuple(
        Change(side.fighter.id, "will", state.will_cost(seat))
        for seat, side in enumerate(state.sides)
        if side.fighter.id is not None and side.next is not Need.DECLARE and state.will_cost(seat)
    )
    return replace(state, cancelled=True), refunds
