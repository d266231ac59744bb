"""What settled dice mean, and what they do to the sheets."""

from collections.abc import Iterator

from rolls.engine import carnevale
from rolls.engine.carnevale import Hit, Kind, Outcome, Protected, Reading
from rolls.engine.exchange.state import Blow, Exchange
from rolls.engine.exchange.steps import Change, Effect, Protect


def readings(state: Exchange) -> tuple[Reading, ...]:
    """C18: the one active roll, read against each opponent in turn, or on its own."""
    faces = state.active.faces
    if not state.opponents or state.defender_goes_first:
        return (carnevale.read(faces, state.target),)
    return tuple(
        carnevale.read(faces, state.target, against=side.faces) for side in state.opponents
    )


def reading(state: Exchange) -> Reading:
    """One reading to stand for the roll: against several opponents, the one who did best."""
    return min(readings(state), key=lambda each: each.aces)


def hit(state: Exchange) -> Hit:
    return carnevale.strike(reading(state), state.attack.damage)


def protected(state: Exchange) -> Protected:
    return carnevale.protect(reading(state), state.blow.damage)


def consequences(state: Exchange) -> Iterator[Effect]:
    roller, outcome = state.active.fighter.id, reading(state).outcome
    if state.kind is Kind.ATTACK:
        yield from _of_an_attack(state, outcome)
    elif state.kind is Kind.MAGIC and roller is not None:
        yield from _of_a_spell(roller, outcome)
    elif state.kind is Kind.PROTECTION and roller is not None and protected(state).damage:
        yield Change(roller, "life", -protected(state).damage)


def _of_an_attack(state: Exchange, outcome: Outcome) -> Iterator[Effect]:
    """C22 and C23: a Fumble costs the attacker 1 Life, and any Damage calls for Protection."""
    attacker, victim = state.active.fighter.id, state.attack.victim
    if outcome is Outcome.FUMBLE and attacker is not None:
        yield Change(attacker, "life", -1)
    if victim is None or victim.id is None:
        return
    struck = hit(state)
    if struck.unstoppable:
        yield Change(victim.id, "life", -struck.unstoppable)
    if carnevale.calls_for_protection(struck.damage):
        yield Protect(victim.id, Blow(struck.damage, state.attack.penetration))


def _of_a_spell(caster: int, outcome: Outcome) -> Iterator[Effect]:
    """C24: a Critical regains 1 Will, and a Fumble Stuns the caster and costs 1 more.

    The spell's own cost was paid on declaring.
    """
    if outcome is Outcome.CRITICAL:
        yield Change(caster, "will", +1)
    elif outcome is Outcome.FUMBLE:
        yield Change(caster, "stunned", +1)
        yield Change(caster, "will", -1)


def offers_opportunity(state: Exchange) -> bool:
    """C22: a fumbled attack lets its target strike back, if both sides are characters."""
    return (
        state.attack.victim is not None
        and state.active.fighter.id is not None
        and reading(state).outcome is Outcome.FUMBLE
    )


def can_change_a_sheet(state: Exchange) -> bool:
    """Whether any throw could change a sheet. Call it once the active side has declared."""
    if any(fighter.id is not None for fighter in state.fighters[1:]):
        return True
    has_consequences = state.kind not in (Kind.BASIC, Kind.OPPOSED)
    return state.active.fighter.id is not None and (
        has_consequences or state.active.declared.will > 0
    )


def is_cast(state: Exchange) -> bool:
    """C24: a spell is cast on a Success or a Critical."""
    return state.kind is Kind.MAGIC and state.settled and reading(state).outcome.succeeded
