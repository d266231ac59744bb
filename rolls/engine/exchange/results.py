"""What one reading of the dice brings about, as values that name their source.

The sheets' changes, the odds and the card's wording all come from these, so they cannot disagree.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rolls.engine import carnevale
from rolls.engine.abilities.points import Shift, total
from rolls.engine.abilities.table import Point
from rolls.engine.carnevale import Hit, Kind, Outcome, Reading
from rolls.engine.exchange.state import ACTIVE, Blow, Exchange, Fighter
from rolls.engine.exchange.steps import Poison, Protect
from rolls.engine.named_actions import NAMED_ACTIONS, ROLLER, Throw

FROM_ABOVE = Shift("above", -5)
"""C30: the Penetration of a charge from above."""


class Result(NamedTuple):
    who: Fighter
    what: str
    """A number of the sheet, or something for the players to do, such as `jumps`."""
    amount: int = 0
    source: str = ""
    """The key of the ability behind it, or empty for the roll's own rule."""


Happening = Result | Protect | Poison


def against(state: Exchange, other: Fighter) -> Exchange:
    """C45: the same throw as it stands for another character that it touches."""
    aimed = replace(state.attack, victim=other, others=())
    shift = (aimed.printed_target or 0) - (state.attack.printed_target or 0)
    return replace(state, sides=(state.active,), attack=aimed, target=state.target + shift)


def hit_of(state: Exchange, reading: Reading) -> Hit:
    """C41: a Harmless weapon deals no Damage, not even by a Critical."""
    if state.shifts(ACTIVE, Point.NO_DAMAGE):
        return Hit(damage=0, unstoppable=0)
    return carnevale.strike(reading, state.attack.damage)


def blow_of(state: Exchange, damage: int) -> Blow:
    """What an attack for this much Damage leaves to its target's Protection."""
    fight, healing = state.fight(ACTIVE), state.shifts(ACTIVE, Point.HEALS)
    above = (FROM_ABOVE,) if fight.from_above else ()
    attacker = state.active.fighter
    return Blow(
        damage,
        state.attack.penetration,
        in_contact=fight.in_contact,
        more_penetration=(*above, *state.shifts(ACTIVE, Point.PENETRATION)),
        poison=total(state.shifts(ACTIVE, Point.POISON)),
        healing=healing,
        attacker=Fighter(attacker.id, attacker.name) if healing else None,
    )


def happenings(state: Exchange, reading: Reading) -> Iterator[Happening]:
    """For the roller and their chosen target. It reads no faces, so the odds can ask it too."""
    if state.named.key:
        yield from _of_a_named_action(state, reading)
    elif state.kind is Kind.ATTACK:
        yield from _of_a_fumble(state) if reading.outcome is Outcome.FUMBLE else ()
        yield from of_a_hit(state, reading)
    elif state.kind is Kind.MAGIC:
        yield from _of_a_spell(state.active.fighter, reading.outcome)
    elif state.kind is Kind.PROTECTION:
        yield from _of_protection(state, reading)


def _of_a_fumble(state: Exchange) -> Iterator[Result]:
    """C22 and C44: the attacker loses Life, and the target may strike back."""
    attacker, victim = state.active.fighter, state.attack.victim
    yield Result(attacker, "life", -1)
    for source, life in state.shifts(ACTIVE, Point.FUMBLE_LIFE):
        yield Result(attacker, "life", -life, source)
    if victim:
        yield Result(victim, "opportunity")


def of_a_hit(state: Exchange, reading: Reading, *, is_chosen: bool = True) -> Iterator[Happening]:
    """C22, C23 and C40 to C43, for `state.attack.victim`."""
    victim = state.attack.victim
    if victim is None or victim.id is None or not reading.outcome.succeeded:
        return
    hit = hit_of(state, reading)
    blow = blow_of(state, hit.damage)
    if not is_chosen:
        # Base contact is stated of the chosen target, and only its wound heals the attacker.
        blow = replace(blow, in_contact=False, healing=(), attacker=None)
    if hit.unstoppable:
        yield Result(victim, "life", -hit.unstoppable)
        yield from _healing(blow)
        blow = replace(blow, has_wounded=bool(blow.poison), healing=(), attacker=None)
    if hit.damage or state.shifts(ACTIVE, Point.NO_DAMAGE):
        for point, what in ((Point.STUNS, "stunned"), (Point.PUSHES, "pushed")):
            yield from (Result(victim, what, n, key) for key, n in state.shifts(ACTIVE, point))
    for source, _count in state.shifts(ACTIVE, Point.HIDES):
        yield from (Result(victim, what, 1, source) for what in ("hidden", "in_smoke"))
    if carnevale.calls_for_protection(hit.damage):
        yield Protect(victim.id, blow)
    elif blow.has_wounded and blow.poison:
        yield Poison(victim.id, blow.poison)


def _healing(blow: Blow) -> Iterator[Result]:
    for source, life in blow.healing:
        if blow.attacker and life > 0:
            yield Result(blow.attacker, "life", life, source)


def _of_protection(state: Exchange, reading: Reading) -> Iterator[Happening]:
    """C21, C42 and C43: what gets through comes off Life, and a wound may heal or poison."""
    victim, blow = state.active.fighter, state.blow
    if lost := carnevale.protect(reading, blow.damage).damage:
        yield Result(victim, "life", -lost)
        yield from _healing(blow)
    if (lost or blow.has_wounded) and blow.poison and victim.id is not None:
        yield Poison(victim.id, blow.poison)


def _of_a_spell(caster: Fighter, outcome: Outcome) -> Iterator[Result]:
    """C24: a Critical regains 1 Will, and a Fumble Stuns the caster and costs 1 more."""
    if outcome is Outcome.CRITICAL:
        yield Result(caster, "will", +1)
    elif outcome is Outcome.FUMBLE:
        yield Result(caster, "stunned", +1)
        yield Result(caster, "will", -1)


def _of_a_named_action(state: Exchange, reading: Reading) -> Iterator[Result]:
    named, roller, rival = state.named, state.active.fighter, state.rival
    throw = Throw(reading.aces, named.life_at_stake, named.controlled)
    consequences = NAMED_ACTIONS[named.key].outcomes.get(reading.outcome)
    lost = 0
    for to, what, amount in consequences(throw) if consequences else ():
        if who := roller if to == ROLLER else rival:
            yield Result(who, what, amount)
            lost -= amount if what == "life" else 0
    for source, most in state.shifts(ACTIVE, Point.FALL_LIFE_SPARED):
        if spared := min(lost, most):
            yield Result(roller, "life", spared, source)
            lost -= spared
    if rival and reading.outcome.succeeded:
        for source, will in state.shifts(ACTIVE, Point.STEALS_WILL):
            yield Result(rival, "will", -will, source)
            yield Result(named.friend or roller, "will", will, source)
