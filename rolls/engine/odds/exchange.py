"""The odds question that a Carnevale exchange poses, wherever it has got to.

Every number comes from the exchange's own methods, so no ability is named here.
"""

from dataclasses import replace

from rolls.engine import carnevale
from rolls.engine.carnevale import MAX_DICE, Kind
from rolls.engine.dice import SIDES
from rolls.engine.exchange import outcome, results, turns
from rolls.engine.exchange.state import (
    ACTIVE,
    DESTINY,
    TARGET,
    Exchange,
    Fighter,
    Need,
    Side,
    protection_against,
)
from rolls.engine.house_rules import HouseRules
from rolls.engine.odds.carnevale import CarnevaleQuestion, Pool


def question_for(
    state: Exchange, *, opponent: int = TARGET, protection: Fighter | None = None
) -> CarnevaleQuestion:
    """`protection` is an attack's target, rated by Protection.

    The question covers the dice and plain Damage. `exchange_odds` has all that follows from them.
    """
    pool = _pool(state, ACTIVE)
    if opponent in state.opposing_seats and not (
        state.defender_goes_first and state.active.has_thrown
    ):
        rules = HouseRules(opposed=state.opposed_rule)
        return CarnevaleQuestion(Kind.OPPOSED, pool, _defender(state, opponent), rules=rules)
    if state.kind is Kind.ATTACK and protection is not None:
        armour = _pool(protection_against(results.blow_of(state, 1), protection), ACTIVE)
        return CarnevaleQuestion(Kind.ATTACK, pool, armour, weapon_damage=state.attack.damage)
    if state.kind is Kind.PROTECTION:
        return CarnevaleQuestion(Kind.PROTECTION, pool, damage=state.blow.damage)
    return CarnevaleQuestion(Kind.BASIC, pool)


def with_rerolls(state: Exchange, seat: int, positions: tuple[int, ...]) -> Exchange:
    """The state with these dice picked up for a re-roll, and not yet thrown."""
    return state.with_side(seat, replace(state.sides[seat], rerolled=positions, next=Need.RETHROW))


def with_parry(state: Exchange, positions: tuple[int, ...]) -> Exchange:
    """The state with these dice picked up for a Parry, and not yet thrown."""
    return state.with_side(ACTIVE, replace(state.active, parried=positions, next=Need.PARRY_THROW))


def _defender(state: Exchange, seat: int) -> Pool:
    # What counts of a perfect throw is the most that can count of any.
    perfect = Side(state.sides[seat].fighter, thrown=(SIDES,) * MAX_DICE)
    most = state.with_side(seat, perfect).aces_against(seat)
    return replace(_pool(state, seat), most_aces=most if most < MAX_DICE else None)


def _pool(state: Exchange, seat: int) -> Pool:
    side, target = state.sides[seat], state.target_for(seat)
    has_destiny = outcome.has_destiny_die(state)
    if side.has_thrown:
        again = _still_to_fall(state, seat)
        kept = [face for position, face in enumerate(side.faces) if position not in again]
        keeps_destiny = has_destiny and kept and DESTINY not in again
        return Pool(
            len(again),
            target,
            kept_aces=carnevale.count_aces(kept, target) + (side.counted_aces or 0),
            kept_destiny=kept[DESTINY] if keeps_destiny else None,
        )
    return Pool(
        state.pool(seat),
        target,
        state.allowance(seat),
        side.declared.reroll_destiny,
        has_destiny=has_destiny,
        forced_rerolls=turns.parry_allowance(state) if seat == ACTIVE else 0,
        freed_by=_pool(state, TARGET) if seat == ACTIVE and state.has_fear_roll else None,
    )


def _still_to_fall(state: Exchange, seat: int) -> tuple[int, ...]:
    """The dice that will be thrown again, if each choice to come is the suggested one."""
    if state.sides[seat].next is Need.REROLL:
        state = with_rerolls(state, seat, turns.suggested_rerolls(state, seat))
    side = state.sides[seat]
    match side.next:
        case Need.RETHROW:
            return (*side.rerolled, *(turns.suggested_parry(state) if seat == ACTIVE else ()))
        case Need.PARRY:
            return turns.suggested_parry(state)
        case Need.PARRY_THROW:
            return side.parried
    return ()
