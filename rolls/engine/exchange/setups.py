"""From characters and a situation to an exchange that is about to begin."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from rolls.engine import named_actions
from rolls.engine.abilities.fight import Situation, with_implied
from rolls.engine.abilities.points import total
from rolls.engine.abilities.table import Point
from rolls.engine.carnevale import DEFAULT_TARGET, Kind
from rolls.engine.errors import RuleError
from rolls.engine.exchange.state import (
    ACTIVE,
    MAX_OPPONENTS,
    TARGET,
    UNARMED,
    Attack,
    Declaration,
    Exchange,
    Fighter,
    Named,
    Need,
    Side,
    Spell,
    Weapon,
)
from rolls.engine.house_rules import OpposedRule
from rolls.engine.named_actions import NAMED_ACTIONS


@dataclass(frozen=True, slots=True)
class Combatant:
    """A character as a whole. A `Fighter` is the same character rated in one stat."""

    fighter: Fighter = field(default_factory=Fighter)
    move: int = 0
    dexterity: int = 0
    attack: int = 0
    protection: int = 0
    mind: int = 0
    command: int = 0

    def rated(self, stat: str) -> Fighter:
        return replace(self.fighter, rating=getattr(self, stat))


def usual_situation(weapon: Weapon) -> tuple[Situation, ...]:
    return () if weapon.is_ranged else (Situation.CONTACT,)


def attack(
    attacker: Fighter,
    weapon: Weapon = UNARMED,
    target: Combatant | None = None,
    situation: Iterable[str] = (),
    others: Sequence[Combatant] = (),
) -> Exchange:
    stated = with_implied(situation)
    aimed = Attack(
        weapon,
        weapon.damage,
        weapon.penetration,
        ranged=Situation.CONTACT not in stated,
        victim=target.rated("dexterity") if target else None,
        others=tuple(other.rated("dexterity") for other in others),
    )
    state = Exchange(Kind.ATTACK, (Side(attacker),), "attack", attack=aimed, situation=stated)
    if others:
        _check_area(state)
    if target and state.shifts(ACTIVE, Point.FEAR) and not state.shifts(TARGET, Point.IGNORES_FEAR):
        state = replace(state, sides=(state.active, Side(target.rated("mind"))))
    return replace(state, target=usual_target(state))


def _check_area(state: Exchange) -> None:
    if state.attack.victim is None or not state.shifts(ACTIVE, Point.TARGETS_MANY):
        raise RuleError("one_target_only")
    if len(state.attack.others) > MAX_OPPONENTS:
        raise RuleError("too_many_touched", limit=MAX_OPPONENTS)
    ids = [each.id for each in (state.attack.victim, *state.attack.others)]
    if len(set(ids)) < len(ids):
        raise RuleError("touched_twice")


def usual_target(state: Exchange) -> int:
    """The target number that the cards and the situation give, before anyone types another."""
    if (printed := state.attack.printed_target) is not None and state.kind is Kind.ATTACK:
        return printed + total(state.shifts(ACTIVE, Point.EVASION))
    if state.kind is Kind.MAGIC:
        return state.spell.difficulty
    if state.named.key == "fall" and state.named.controlled:
        return named_actions.CONTROLLED_LANDING_TARGET
    return DEFAULT_TARGET


def named_action(
    named: Named,
    roller: Combatant,
    rival: Combatant | None = None,
    situation: Iterable[str] = (),
    *,
    opposed_rule: OpposedRule = "aces",
    on_a_friend: bool = False,
) -> Exchange:
    action = NAMED_ACTIONS[named.key]
    if named.key == "fall" and named.life_at_stake <= named_actions.HARMLESS_FALL:
        raise RuleError("harmless_fall", inches=named.life_at_stake)
    active = Side(roller.rated(action.stat))
    state = Exchange(
        Kind.BASIC, (active,), action.stat, situation=with_implied(situation), named=named
    )
    if action.kind is Kind.OPPOSED:
        if rival is None:
            raise RuleError("no_rival")
        if rival.fighter.id == roller.fighter.id:
            raise RuleError("own_opponent")
        other = rival.rated(action.stat)
        # C54: a friend does not resist a Grapple.
        if on_a_friend and named.key == "grapple":
            state = replace(state, attack=Attack(victim=other))
        else:
            sides = (active, Side(other))
            state = replace(state, kind=Kind.OPPOSED, sides=sides, opposed_rule=opposed_rule)
    for source, _amount in state.shifts(TARGET, Point.FORBIDS):
        raise RuleError("forbidden_by_ability", name=state.fighters[TARGET].name, ability=source)
    return replace(state, target=usual_target(state))


def spell(
    caster: Fighter,
    cast: Spell,
    dispellers: Sequence[Combatant] = (),
    *,
    opposed_rule: OpposedRule = "aces",
) -> Exchange:
    """C58: each of the `dispellers` is asked, and the first to accept opposes the spell."""
    if len(dispellers) > MAX_OPPONENTS:
        raise RuleError("too_many_opponents", limit=MAX_OPPONENTS)
    sides = (Side(caster), *(Side(each.rated("mind")) for each in dispellers))
    state = Exchange(Kind.MAGIC, sides, "mind", cast.difficulty, spell=cast)
    for seat in state.opposing_seats:
        if total(state.shifts(seat, Point.ACES_THAT_COUNT)) < 1:
            raise RuleError("not_a_mage", name=sides[seat].fighter.name)
    if len({side.fighter.id for side in sides}) < len(sides):
        raise RuleError("own_opponent")
    return replace(state, opposed_rule=opposed_rule) if dispellers else state


def poison(victim: Fighter, life: int, *, by_hand: bool = False) -> Exchange:
    """C42: one die with no Will and no re-roll, so nobody is asked to declare."""
    die = Fighter(victim.id, victim.name, rating=1)
    side = Side(die, Declaration(by_hand=by_hand), next=Need.THROW)
    return Exchange(Kind.BASIC, (side,), named=Named("poison", poison=life))
