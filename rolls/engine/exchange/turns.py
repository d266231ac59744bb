"""Whose turn it is, and what they may re-roll."""

from typing import NamedTuple

from rolls.engine.carnevale import is_ace
from rolls.engine.dice import SIDES
from rolls.engine.errors import RuleError
from rolls.engine.exchange.state import ACTIVE, DESTINY, TARGET, Exchange, Need, Offer


class Turn(NamedTuple):
    seat: int
    need: Need


def awaited(state: Exchange) -> tuple[Turn, ...]:
    """The turns that the exchange is waiting for, or none once it is over.

    C9: both sides throw, then the active player re-rolls before the opponents. C19: under the
    `dice` option, the defender finishes first.
    """
    if state.cancelled:
        return ()
    if state.offer is Offer.OPEN:
        return (Turn(TARGET, Need.OPPORTUNITY),)
    turns = [Turn(seat, side.next) for seat, side in enumerate(state.sides) if side.next]
    declarations = [turn for turn in turns if turn.need is Need.DECLARE]
    throws = [turn for turn in turns if turn.need is Need.THROW]
    active = [turn for turn in turns if turn.seat == ACTIVE]
    opponents = [turn for turn in turns if turn.seat != ACTIVE]
    if state.defender_goes_first:
        return tuple(declarations or opponents or active)
    return tuple(declarations or throws or active or opponents)


def check_turn(state: Exchange, turn: Turn) -> None:
    if turn in awaited(state):
        return
    if state.cancelled:
        raise RuleError("exchange_cancelled")
    raise RuleError("out_of_turn" if _is_still_to_come(state, turn) else "step_is_stale")


def _is_still_to_come(state: Exchange, turn: Turn) -> bool:
    if turn.seat not in range(len(state.sides)):
        return not state.settled
    order, upcoming = list(Need), state.sides[turn.seat].next
    return upcoming is not None and order.index(turn.need) >= order.index(upcoming)


def rerollable(state: Exchange, seat: int) -> range:
    """C7: the Destiny die may be re-rolled only if a rule says so.

    A defender's Destiny die is an ordinary die (C16), so it always may.
    """
    side = state.sides[seat]
    destiny_is_free = seat != ACTIVE or side.declared.reroll_destiny
    return range(0 if destiny_is_free else 1, len(side.thrown))


def suggested_rerolls(state: Exchange, seat: int) -> tuple[int, ...]:
    """The misses, as many as are allowed. The Destiny die comes first: it decides a Fumble."""
    side = state.sides[seat]
    misses = [at for at in rerollable(state, seat) if not is_ace(side.thrown[at], state.target)]
    return tuple(misses[: side.allowance])


def has_rerolls_to_decide(state: Exchange, seat: int) -> bool:
    """Whether to ask about re-rolls: there is a miss to re-roll, or a Critical to try for."""
    side = state.sides[seat]
    may_try_for_a_critical = (
        seat == ACTIVE
        and side.allowance > 0
        and side.declared.reroll_destiny
        and len(side.thrown) > 1
        and side.thrown[DESTINY] != SIDES
    )
    return bool(suggested_rerolls(state, seat)) or may_try_for_a_critical


def check_rerolls(state: Exchange, seat: int, positions: tuple[int, ...]) -> None:
    """C6 and C7: re-roll at most the allowance, each die once, and Destiny only if allowed."""
    side = state.sides[seat]
    if any(position not in range(len(side.thrown)) for position in positions):
        raise RuleError("no_such_die")
    if len(set(positions)) < len(positions):
        raise RuleError("die_rerolled_twice")
    if any(position not in rerollable(state, seat) for position in positions):
        raise RuleError("destiny_not_rerollable")
    if len(positions) > side.allowance:
        raise RuleError("too_many_rerolls", allowed=side.allowance, chosen=len(positions))
