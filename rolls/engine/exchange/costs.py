"""What a side pays on declaring, and gets back if the roll is called off."""

from collections.abc import Iterator

from rolls.engine.abilities.table import Point
from rolls.engine.carnevale import Kind
from rolls.engine.exchange.state import ACTIVE, Exchange
from rolls.engine.exchange.steps import Change, Number, Pay
from rolls.engine.named_actions import NAMED_ACTIONS

COUNTERS: tuple[Number, ...] = ("underwater", "hidden", "guard")


def spendable(state: Exchange, seat: int) -> int:
    """C39: a Frenzied character may pay Life once its Will is gone, but never the last point."""
    fighter = state.sides[seat].fighter
    pays_with_life = bool(state.shifts(seat, Point.PAYS_WITH_LIFE))
    return fighter.will + (max(0, (fighter.life or 0) - 1) if pays_with_life else 0)


def life_paid(state: Exchange, seat: int) -> int:
    return max(0, state.will_cost(seat) - state.sides[seat].fighter.will)


def is_an_act(state: Exchange) -> bool:
    if state.named.key:
        return NAMED_ACTIONS[state.named.key].is_an_act
    return state.kind in (Kind.ATTACK, Kind.MAGIC)


def paid(state: Exchange, seat: int) -> Iterator[Pay | Change]:
    fighter = state.sides[seat].fighter
    if fighter.id is None:
        return
    life = life_paid(state, seat)
    if will := state.will_cost(seat) - life:
        yield Pay(fighter.id, will)
    if life:
        yield Change(fighter.id, "life", -life)
    # C57: Underwater, Hidden and Guard counters go when the character acts.
    for counter in COUNTERS if seat == ACTIVE and is_an_act(state) else ():
        if count := getattr(fighter, counter):
            yield Change(fighter.id, counter, -count)


def refunded(state: Exchange, seat: int) -> Iterator[Change]:
    for cost in paid(state, seat):
        if isinstance(cost, Pay):
            yield Change(cost.character, "will", cost.will)
        else:
            yield Change(cost.character, cost.number, -cost.by)
