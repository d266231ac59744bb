"""Small fights, played through the real exchange with every possible throw, against their odds."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import pytest

from rolls.engine.abilities.fight import Situation
from rolls.engine.abilities.table import ABILITIES, Held
from rolls.engine.carnevale import is_ace
from rolls.engine.dice import FACES
from rolls.engine.exchange import machine, outcome, setups, turns
from rolls.engine.exchange.setups import Combatant
from rolls.engine.exchange.state import (
    ACTIVE,
    TARGET,
    Declaration,
    Fighter,
    Named,
    Need,
    Spell,
    Weapon,
    protection_against,
)
from rolls.engine.exchange.steps import Change, Declare, Parry, Poison, Protect, Reroll
from rolls.engine.named_actions import CHOSEN_ACTIONS
from rolls.engine.odds import exchange_odds

ROLLER, RIVAL = 1, 2
MOST_DICE = 3
MIDWAY_CHECKS = 12


def no_dice(count):
    raise AssertionError("Every die is entered by hand.")


def kinds_of_face(target, *, may_be_destiny):
    """One face for each set of faces that the rules cannot tell apart, with the set's size."""
    kinds = defaultdict(list)
    for face in FACES:
        kinds[is_ace(face, target), may_be_destiny and face in (1, 10)].append(face)
    return [(faces[0], len(faces)) for faces in kinds.values()]


def steps_from(state, in_cover):
    """Each step that can come next, with its chance. Every choice is the suggested one."""
    seat, need = turn = turns.awaited(state)[0]
    if need is Need.DECLARE:
        side = state.sides[seat]
        yield Declare(seat, side.fighter, replace(side.declared, by_hand=True, cover=in_cover)), 1
    elif need is Need.REROLL:
        yield Reroll(seat, turns.suggested_rerolls(state, seat)), 1
    elif need is Need.PARRY:
        yield Parry(seat, turns.suggested_parry(state)), 1
    else:
        count, target = machine.faces_wanted(state, turn), state.target_for(seat)
        dice = [
            kinds_of_face(target, may_be_destiny=(seat, at) == (ACTIVE, 0)) for at in range(count)
        ]
        for throw in product(*dice):
            faces, weights = zip(*throw, strict=True)
            yield machine.THROWS[need](seat, faces), Fraction(prod(weights), 10**count)


class Fight:
    """An ending is an outcome, then the change to each one's Life and Stunned, the roller first."""

    NUMBERS = tuple(product((ROLLER, RIVAL), ("life", "stunned")))

    def __init__(self, armour, in_cover):
        self.armour, self.in_cover = armour, in_cover
        self.seen = {}

    def endings(self, state):
        if state not in self.seen:
            found = Counter()
            for step, chance in steps_from(state, self.in_cover):
                after, effects = machine.advance(state, step, no_dice)
                endings = self._settled(after, effects) if after.settled else self.endings(after)
                found.update({ending: chance * share for ending, share in endings.items()})
            self.seen[state] = found
        return self.seen[state]

    def _settled(self, state, effects):
        changes = {(e.character, e.number): e.by for e in effects if isinstance(e, Change)}
        ending = (outcome.reading(state).outcome, *(changes.get(key, 0) for key in self.NUMBERS))
        following = [effect for effect in effects if isinstance(effect, Protect | Poison)]
        if not following:
            return {ending: 1}
        [roll] = following
        if isinstance(roll, Protect):
            start = protection_against(roll.blow, self.armour)
        else:
            start = setups.poison(self.armour, roll.life, by_hand=True)
        found = Counter()
        for (_outcome, *more), chance in self.endings(start).items():
            found[ending[0], *map(sum, zip(ending[1:], more, strict=True))] += chance
        return found

    def check(self, state):
        def chances(figure):
            found = Counter()
            for ending, chance in self.endings(state).items():
                found[figure(*ending)] += chance
            return dict(found)

        odds = exchange_odds(state, protection=self.armour, in_cover=self.in_cover)
        assert {k: p for k, p in odds.outcomes.items() if p} == chances(lambda result, *_: result)
        assert odds.roller_life == chances(lambda _result, life, *_: life)
        falls = state.named.key == "fall"
        lost = chances(lambda _result, own, _own_stun, life, _stun: -(own if falls else life))
        assert (odds.life_lost or {0: 1}) == lost
        stunned = chances(lambda _result, _own, own_stun, _life, stun: own_stun if falls else stun)
        assert odds.stunned == stunned.get(1, 0)
        life = (state.active.fighter if falls else self.armour).life
        assert odds.casualty == sum(chance for amount, chance in lost.items() if amount >= life)


def some_abilities(chance, share, *, on_weapon=False, but=()):
    """Drawn from the whole table, so that a new ability is played here from its first day."""
    return tuple(
        Held(key, chance.choice((-1, 1, 1, 2)) if ability.numbered else 0)
        for key, ability in ABILITIES.items()
        if ability.on_weapon == on_weapon and key not in but and chance.random() < share
    )


def someone(chance, number, *more):
    held = some_abilities(chance, 0.4, but=("water_creature", "mage"))
    fighter = Fighter(
        number,
        stunned=chance.random() < 0.2,
        will=3,
        abilities=(*held, *more),
        base=chance.choice((30, 30, 40, 60)),
        life=chance.choice((2, 4, 9)),
    )
    stats = {stat: chance.randint(1, MOST_DICE) for stat in ("attack", "protection", "mind")}
    return Combatant(fighter, dexterity=chance.randint(2, 3), **stats)


def a_fight(chance, action, rule):
    roller, rival = someone(chance, ROLLER), someone(chance, RIVAL, Held("mage", 1))
    situation = [each for each in Situation if chance.random() < 0.3]
    if action in ("attack", "duel"):
        figures = (chance.randint(0, 4), chance.randint(-1, 1), chance.randint(-1, 1))
        weapon = Weapon("Hook", 0, *figures, some_abilities(chance, 0.35, on_weapon=True))
        start = setups.attack(roller.rated("attack"), weapon, rival, situation)
    elif action == "dispel":
        start = setups.spell(roller.rated("mind"), Spell(difficulty=5), [rival], opposed_rule=rule)
    else:
        named = Named(action, inches=4, controlled=chance.random() < 0.5)
        start = setups.named_action(named, roller, rival, situation, opposed_rule=rule)
    declared = Declaration(rerolls=chance.randint(0, 1), reroll_destiny=chance.random() < 0.3)
    return start.with_side(ACTIVE, replace(start.active, declared=declared)), rival


def takes_every_step(start):
    has_choices = start.allowance(ACTIVE) and turns.parry_allowance(start)
    return start.has_fear_roll and has_choices and start.pool(ACTIVE) == MOST_DICE


@cache
def small_fight(action, seed):
    chance = random.Random(f"{action} {seed}")
    while True:
        start, rival = a_fight(chance, action, ("aces", "dice")[seed % 2])
        if action == "duel" and not takes_every_step(start):
            continue
        # With fewer dice, the limit on a Mage's Aces would never show.
        if action == "dispel" and min(start.pool(ACTIVE), start.pool(TARGET)) < 2:
            continue
        if all(start.pool(seat) <= MOST_DICE for seat in range(len(start.sides))):
            return start, rival.rated("protection"), chance.random() < 0.5


FIGHTS = [
    *product(["attack"], range(16)),
    *product(["duel"], range(4)),
    *product(["dispel", "disengage", "drown"], range(2, 5)),
    *product(CHOSEN_ACTIONS, range(2)),
]


@pytest.mark.parametrize(("action", "seed"), FIGHTS)
def test_the_odds_are_the_shares_of_every_way_to_play_it_out(action, seed):
    start, armour, in_cover = small_fight(action, seed)
    fight = Fight(armour, in_cover)
    fight.check(start)
    midway = [state for state in fight.seen if state.active.fighter.id == ROLLER]
    for state in random.Random(seed).sample(midway, min(len(midway), MIDWAY_CHECKS)):
        fight.check(state)


def test_the_fights_reach_every_ability_and_both_opposed_rules():
    starts = {fight: small_fight(*fight)[0] for fight in FIGHTS}
    assert any(outcome.foregone(start) for start in starts.values())
    held = {key for start in starts.values() for key, _x in start.held(ACTIVE)}
    assert held >= ABILITIES.keys() - {"water_creature", "mage"}
    dispels = [start for (action, _seed), start in starts.items() if action == "dispel"]
    assert {start.opposed_rule for start in dispels} == {"aces", "dice"}
