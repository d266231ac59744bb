"""Random steps, legal and not, on several exchanges that share three characters."""

import json
import random
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from rolls.engine.carnevale import Kind
from rolls.engine.errors import RuleError
from rolls.engine.exchange import storage, turns
from rolls.engine.exchange.machine import advance, faces_wanted
from rolls.engine.exchange.state import (
    Attack,
    Blow,
    Declaration,
    Exchange,
    Fighter,
    Need,
    Side,
    Spell,
)
from rolls.engine.exchange.steps import (
    AnswerOffer,
    Cancel,
    Change,
    Declare,
    Pay,
    Protect,
    Reroll,
    Rethrow,
    Throw,
)

STARTING_WILL = 6
MOST_STEPS = 3 * 4 + 1
"""Three sides with four needs each, and an Attack of Opportunity."""

declarations = st.builds(
    Declaration,
    will=st.integers(0, 3),
    modifier=st.integers(-4, 8),
    rerolls=st.integers(0, 3),
    reroll_destiny=st.booleans(),
    by_hand=st.booleans(),
)
numbers = st.lists(st.integers(0, 11), max_size=4).map(tuple)
picks = st.integers(0, 99)


class Fight(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.random = random.Random(0)
        self.will = dict.fromkeys((1, 2, 3), STARTING_WILL)
        self.states = []
        self.taken = []
        self.settlements = Counter()
        self.dice_thrown = 0

    def dice(self, count):
        self.dice_thrown += count
        return tuple(self.random.choice((1, 1, 2, 4, 6, 7, 9, 10)) for _ in range(count))

    def fighter(self, who):
        return Fighter(who, str(who), rating=who + 1, will=self.will[who], expertise=who - 1)

    def attempt(self, index, step):
        before, thrown = self.states[index], self.dice_thrown
        try:
            after, effects = advance(before, step, self.dice)
        except RuleError:
            assert self.dice_thrown == thrown
            return False
        self.states[index] = after
        self.taken.append((index, step))
        for old, new in zip(before.sides, after.sides, strict=True):
            assert not old.has_thrown or new.thrown == old.thrown
            assert not old.second_faces or new.faces == old.faces
        if any(not isinstance(effect, Pay) for effect in effects):
            self.settlements[index] += 1
            assert after.settled or after.cancelled
        for effect in effects:
            self.apply(effect)
        return True

    def apply(self, effect):
        match effect:
            case Pay(who, will):
                self.will[who] -= will
            case Change(who, "will", by):
                self.will[who] = max(0, min(STARTING_WILL, self.will[who] + by))
            case Protect(who, blow):
                assert blow.damage > 0
                self.states.append(Exchange(Kind.PROTECTION, (Side(self.fighter(who)),), blow=blow))

    def plain_answer(self, state, turn):
        match turn.need:
            case Need.DECLARE:
                return Declare(turn.seat, self.fighter(state.sides[turn.seat].fighter.id))
            case Need.REROLL:
                return Reroll(turn.seat, turns.suggested_rerolls(state, turn.seat))
            case Need.OPPORTUNITY:
                return AnswerOffer(turn.seat, taken=False)
        step = Throw if turn.need is Need.THROW else Rethrow
        return step(turn.seat, self.dice(faces_wanted(state, turn)))

    @rule(
        kind=st.sampled_from(Kind),
        cast=st.permutations([1, 2, 3]),
        by_dice=st.booleans(),
        declaration=declarations,
    )
    def start(self, kind, cast, by_dice, declaration):
        fighters = [self.fighter(who) for who in cast]
        rolling = fighters[: 3 - by_dice] if kind is Kind.OPPOSED else fighters[:1]
        state = Exchange(
            kind,
            tuple(map(Side, rolling)),
            stat="mind",
            opposed_rule="dice" if by_dice else "aces",
            attack=Attack(victim=fighters[1] if kind is Kind.ATTACK else None),
            spell=Spell(cost=2),
            blow=Blow(2, -1),
        )
        self.states.append(state)
        if not self.attempt(len(self.states) - 1, Declare(0, fighters[0], declaration)):
            self.states.pop()

    @precondition(lambda self: self.states)
    @rule(pick=picks)
    def answer_properly(self, pick):
        index = pick % len(self.states)
        for turn in turns.awaited(self.states[index])[-1:]:
            assert self.attempt(index, self.plain_answer(self.states[index], turn))

    @precondition(lambda self: self.states)
    @rule(pick=picks, seat=st.integers(-1, 3), declaration=declarations, values=numbers, what=picks)
    def try_anything(self, pick, seat, declaration, values, what):
        index = pick % len(self.states)
        sides = self.states[index].sides
        steps = [
            Declare(seat, self.fighter(sides[seat % len(sides)].fighter.id), declaration),
            *(step(seat, values) for step in (Throw, Reroll, Rethrow)),
            AnswerOffer(seat, taken=True),
            Cancel(),
        ]
        self.attempt(index, steps[what % len(steps)])

    @precondition(lambda self: self.taken)
    @rule(pick=picks)
    def repeat_a_step(self, pick):
        assert not self.attempt(*self.taken[pick % len(self.taken)])

    @invariant()
    def will_stays_within_its_limits_and_nothing_is_applied_twice(self):
        assert all(0 <= will <= STARTING_WILL for will in self.will.values())
        assert all(times == 1 for times in self.settlements.values())

    @invariant()
    def no_die_is_rerolled_twice_or_without_leave(self):
        for state in self.states:
            for side in state.sides:
                assert len(set(side.rerolled)) == len(side.rerolled) <= side.allowance
            assert state.active.declared.reroll_destiny or 0 not in state.active.rerolled

    def teardown(self):
        """Every exchange can end, and survives being stored at each step on the way."""
        for index, _ in enumerate(self.states):
            for _ in range(MOST_STEPS):
                state = self.states[index]
                assert storage.from_json(json.loads(json.dumps(storage.to_json(state)))) == state
                if not turns.awaited(state):
                    break
                assert self.attempt(index, self.plain_answer(state, turns.awaited(state)[0]))
            assert self.states[index].settled or self.states[index].cancelled


TestAnyStepsKeepTheRules = Fight.TestCase
TestAnyStepsKeepTheRules.settings = settings(
    derandomize=True, deadline=None, max_examples=60, stateful_step_count=30
)
