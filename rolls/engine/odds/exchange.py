"""The odds question that a Carnevale exchange poses, wherever it has got to."""

from rolls.engine import carnevale
from rolls.engine.carnevale import Kind
from rolls.engine.exchange import turns
from rolls.engine.exchange.state import ACTIVE, DESTINY, TARGET, Exchange, Fighter, Need
from rolls.engine.house_rules import HouseRules
from rolls.engine.odds.carnevale import CarnevaleQuestion, Pool


def question_for(
    state: Exchange, *, opponent: int = TARGET, protection: Fighter | None = None
) -> CarnevaleQuestion:
    """`protection` is an attack's target, rated by Protection."""
    pool = _pool(state, ACTIVE)
    if state.kind is Kind.OPPOSED and not (state.defender_goes_first and state.active.has_thrown):
        rules = HouseRules(opposed=state.opposed_rule)
        return CarnevaleQuestion(Kind.OPPOSED, pool, _pool(state, opponent), rules=rules)
    if state.kind is Kind.ATTACK and protection is not None:
        dice = carnevale.pool_size(protection.rating, state.attack.penetration)
        armour = Pool(dice, rerolls=protection.expertise)
        return CarnevaleQuestion(Kind.ATTACK, pool, armour, weapon_damage=state.attack.damage)
    if state.kind is Kind.PROTECTION:
        return CarnevaleQuestion(Kind.PROTECTION, pool, damage=state.blow.damage)
    return CarnevaleQuestion(Kind.BASIC, pool)


def _pool(state: Exchange, seat: int) -> Pool:
    side = state.sides[seat]
    if not side.has_thrown:
        return Pool(state.pool(seat), state.target, side.allowance, side.declared.reroll_destiny)
    again: tuple[int, ...] = ()
    if side.next is Need.REROLL:
        again = turns.suggested_rerolls(state, seat)
    elif side.next is Need.RETHROW:
        again = side.rerolled
    kept = [face for position, face in enumerate(side.faces) if position not in again]
    return Pool(
        len(again),
        state.target,
        kept_aces=carnevale.count_aces(kept, state.target),
        kept_destiny=kept[DESTINY] if kept and DESTINY not in again else None,
    )
