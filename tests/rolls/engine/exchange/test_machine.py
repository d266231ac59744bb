"""Exchanges played from written-out positions."""

from dataclasses import replace

import pytest

from rolls.engine.carnevale import Kind, Outcome, Reading
from rolls.engine.errors import RuleError
from rolls.engine.exchange import outcome, storage, turns
from rolls.engine.exchange.machine import advance
from rolls.engine.exchange.state import (
    UNARMED,
    Attack,
    Blow,
    Declaration,
    Exchange,
    Fighter,
    Side,
    Spell,
    Weapon,
    ability_for,
    stat_for,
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

ADA = Fighter(1, "Ada", rating=3, will=4)
BO = Fighter(2, "Bo", rating=2, will=2)
CY = Fighter(3, "Cy", rating=2)


class Play:
    def __init__(self, kind, *fighters, **terms):
        terms.setdefault("stat", stat_for(kind) or "mind")
        self.state = Exchange(kind, tuple(map(Side, fighters)), **terms)
        self.effects = []

    def take(self, step, *faces):
        script = list(faces)
        self.state, effects = advance(
            self.state, step, lambda count: tuple(script.pop(0) for _ in range(count))
        )
        assert script == []
        self.effects += effects
        return self

    def declare(self, *faces, seat=0, **choices):
        fighter = self.state.sides[seat].fighter
        return self.take(Declare(seat, fighter, Declaration(**choices)), *faces)

    @property
    def awaited(self):
        return list(turns.awaited(self.state))

    @property
    def reading(self):
        return outcome.reading(self.state)


def refused(reason):
    return pytest.raises(RuleError, match=reason)


def attack(damage=1, penetration=-2):
    return Play(
        Kind.ATTACK, ADA, target=5, attack=Attack(damage=damage, penetration=penetration, victim=BO)
    )


def test_c11_a_basic_roll_is_over_in_one_step_against_seven():
    play = Play(Kind.BASIC, ADA).declare(6, 7, 8)
    assert (play.awaited, play.effects) == ([], [])
    assert play.reading == Reading(Outcome.SUCCESS, 2)


def test_c4_an_empty_pool_throws_nothing_and_fails_even_with_real_dice():
    play = Play(Kind.BASIC, ADA).declare(modifier=-5, rerolls=2, by_hand=True)
    assert (play.awaited, play.reading.outcome) == ([], Outcome.FAILURE)


def test_c6_the_second_face_stands_even_if_worse_and_both_are_kept():
    play = Play(Kind.BASIC, ADA).declare(5, 9, 2, rerolls=2).take(Reroll(0, (2, 1)), 3, 4)
    assert (play.state.active.thrown, play.state.active.faces) == ((5, 9, 2), (5, 3, 4))
    assert play.reading.outcome is Outcome.FAILURE


@pytest.mark.parametrize(
    ("positions", "reason"),
    [((1, 1), "die_rerolled_twice"), ((1, 2), "too_many_rerolls"), ((-1,), "no_such_die")],
)
def test_c6_a_reroll_stays_within_its_allowance(positions, reason):
    with refused(reason):
        Play(Kind.BASIC, ADA).declare(5, 2, 2, rerolls=1).take(Reroll(0, positions))


def test_c7_the_destiny_die_is_rerolled_only_with_leave():
    with refused("destiny_not_rerollable"):
        Play(Kind.BASIC, ADA).declare(1, 2, 8, rerolls=1).take(Reroll(0, (0,)))
    play = Play(Kind.BASIC, ADA).declare(1, 2, 8, rerolls=1, reroll_destiny=True)
    assert play.take(Reroll(0, (0,)), 10).reading.outcome is Outcome.CRITICAL


def test_c8_rerolls_are_one_declaration_or_a_pass():
    play = Play(Kind.BASIC, ADA).declare(5, 2, 2, rerolls=2).take(Reroll(0, (1,)), 3)
    with refused("step_is_stale"):
        play.take(Reroll(0, (2,)))
    assert Play(Kind.BASIC, ADA).declare(5, 2, 2, rerolls=2).take(Reroll(0)).state.settled


def test_a_reroll_with_nothing_to_gain_is_skipped():
    assert Play(Kind.BASIC, ADA).declare(2, 8, 9, rerolls=2).state.settled
    assert Play(Kind.BASIC, ADA).declare(10, 8, 9, rerolls=2, reroll_destiny=True).state.settled
    assert Play(Kind.BASIC, ADA).declare(9, 8, 9, rerolls=2, reroll_destiny=True).awaited


def test_c9_both_throw_then_the_active_player_rerolls_then_the_opponent():
    play = Play(Kind.OPPOSED, ADA, BO).declare(rerolls=1)
    assert play.awaited == [(1, "declare")]
    play.declare(7, 2, 2, 3, 3, seat=1, rerolls=1)
    with refused("out_of_turn"):
        play.take(Reroll(1, (1,)))
    assert play.take(Reroll(0, (1,)), 8).awaited == [(1, "reroll")]
    assert play.take(Reroll(1, (1,)), 9).reading == Reading(Outcome.SUCCESS, 1)


def test_c10_an_ability_and_a_typed_source_add_up():
    expert = replace(ADA, rating=5, expertise=2)
    play = Play(Kind.ATTACK, expert).declare(2, 2, 2, 2, 2, rerolls=1)
    assert turns.suggested_rerolls(play.state, 0) == (1, 2, 3)
    assert [ability_for(kind) for kind in Kind] == [
        *(None, None),
        *("expert_offence", "expert_sorcerer", "expert_protection"),
    ]
    assert ability_for(Kind.ATTACK, ranged=True) == "expert_marksman"


def test_c12_an_opposed_roll_takes_the_same_stat_on_every_side():
    state = Play(Kind.OPPOSED, ADA, BO, Fighter(rating=4), stat="move").state
    assert [state.parts(seat) for seat in range(3)] == [
        (("move", 3),),
        (("move", 2),),
        (("dice", 4),),
    ]


def test_c13_an_attack_aims_at_dexterity_plus_evasion():
    victim = Fighter(2, "Bo", rating=5, stunned=True)
    assert Attack(Weapon(evasion=2), victim=victim).printed_target == 6


def test_c14_magic_is_mind_against_the_difficulty():
    play = Play(Kind.MAGIC, ADA, target=5).declare(5, 4, 6)
    assert (play.state.parts(0), play.reading.aces) == ((("mind", 3),), 2)


def test_c15_protection_adds_penetration_and_cover_and_may_take_another_target():
    play = Play(Kind.PROTECTION, ADA, blow=Blow(3, -2))
    play.take(Declare(0, ADA, Declaration(cover=True), target=5), 5, 4)
    assert play.state.parts(0) == (("protection", 3), ("penetration", -2), ("cover", 1))
    assert play.effects == [Change(1, "life", -2)]


def test_c16_a_defenders_destiny_die_is_an_ordinary_die():
    play = Play(Kind.OPPOSED, ADA, BO).declare().declare(7, 8, 9, 1, 10, seat=1, rerolls=1)
    assert play.take(Reroll(1, (0,)), 10).reading == Reading(Outcome.SUCCESS, 1)


@pytest.mark.parametrize(("faces", "expected"), [((10, 8, 2), "success"), ((1, 8, 2), "fumble")])
def test_c17_criticals_and_fumbles_are_judged_after_the_subtraction(faces, expected):
    play = Play(Kind.OPPOSED, ADA, BO).declare().declare(*faces, 9, 2, seat=1)
    assert play.reading.outcome == expected


def test_c18_one_roll_is_read_against_each_opponent_who_declare_in_any_order():
    play = Play(Kind.OPPOSED, ADA, BO, CY).declare().declare(seat=2)
    play.declare(10, 8, 2, 2, 3, 9, 9, seat=1)
    assert [each.outcome for each in outcome.readings(play.state)] == ["critical", "failure"]


def test_c19_under_the_dice_rule_the_defender_settles_first_and_removes_dice():
    play = Play(Kind.OPPOSED, ADA, BO, opposed_rule="dice").declare()
    assert play.declare(2, 3, seat=1, rerolls=1).awaited == [(1, "reroll")]
    assert play.take(Reroll(1, (1,)), 9, 10, 7).reading == Reading(Outcome.CRITICAL, 2)


@pytest.mark.parametrize(
    ("opponents", "rule", "reason"),
    [
        ((), "aces", "no_opponent"),
        ((ADA,), "aces", "own_opponent"),
        ((BO, CY), "dice", "one_opponent_only"),
        ((Fighter(),) * 16, "aces", "too_many_opponents"),
    ],
)
def test_an_opposed_roll_needs_proper_opponents(opponents, rule, reason):
    with refused(reason):
        Play(Kind.OPPOSED, ADA, *opponents, opposed_rule=rule)


@pytest.mark.parametrize(
    ("faces", "lost"), [((7, 8, 2), 2), ((10, 8, 2), 1), ((2, 2, 2), 4), ((1, 2, 2), 5)]
)
def test_c20_protection_decides_the_life_lost(faces, lost):
    play = Play(Kind.PROTECTION, ADA, blow=Blow(4)).declare(*faces)
    assert play.effects == [Change(1, "life", -lost)]


def test_c21_damage_stops_at_zero():
    assert Play(Kind.PROTECTION, ADA, blow=Blow(1)).declare(7, 8, 9).effects == []


def test_c22_a_hit_calls_for_protection_and_a_critical_costs_a_life_besides():
    assert attack().declare(5, 6, 2).effects == [Protect(2, Blow(3, -2))]
    assert attack().declare(10, 6, 2).effects == [Change(2, "life", -1), Protect(2, Blow(3, -2))]


def test_c22_a_fumble_costs_the_attacker_a_life_and_offers_an_attack_of_opportunity():
    play = attack().declare(1, 2, 2)
    assert play.awaited == [(1, "opportunity")]
    assert play.take(AnswerOffer(1, taken=False)).awaited == []
    assert play.effects == [Change(1, "life", -1)]


def test_c23_no_damage_means_no_protection_roll():
    assert attack(damage=-2).declare(10, 6, 2).effects == [Change(2, "life", -1)]


def test_nothing_is_applied_until_rerolls_are_settled():
    play = attack().declare(1, 2, 2, rerolls=1)
    assert play.effects == []
    assert play.take(Reroll(0, (1,)), 9).effects == [Protect(2, Blow(2, -2))]


@pytest.mark.parametrize(
    ("faces", "effects"),
    [
        ((10, 7, 2), [Change(1, "will", 1)]),
        ((7, 2, 2), []),
        ((2, 2, 2), []),
        ((1, 2, 2), [Change(1, "stunned", 1), Change(1, "will", -1)]),
    ],
)
def test_c24_a_spell_is_paid_for_whatever_happens(faces, effects):
    play = Play(Kind.MAGIC, ADA, spell=Spell(cost=2)).declare(*faces)
    assert play.effects == [Pay(1, 2), *effects]


def test_c25_will_cannot_fall_below_zero_to_pay_for_a_roll():
    with refused("not_enough_will"):
        Play(Kind.MAGIC, ADA, spell=Spell(cost=3)).declare(will=2)
    with refused("will_needs_a_character"):
        Play(Kind.BASIC, Fighter(rating=3)).declare(will=1)


def test_c26_up_to_two_will_buy_a_die_each():
    assert Play(Kind.BASIC, ADA).declare(2, 2, 2, 2, 2, will=2).effects == [Pay(1, 2)]
    with refused("will_above_limit"):
        Play(Kind.BASIC, ADA).declare(will=3)


def test_c27_an_opponent_stunned_while_awaited_rolls_stunned():
    play = Play(Kind.OPPOSED, ADA, BO).declare()
    play.take(Declare(1, replace(BO, stunned=True)), 2, 2, 2, 9)
    assert play.state.parts(1) == (("mind", 2), ("stunned", -1))


def test_c28_unarmed_has_penetration_plus_one_and_nothing_else():
    assert (UNARMED.range, UNARMED.evasion, UNARMED.damage, UNARMED.penetration) == (0, 0, 0, 1)


def test_real_dice_are_waited_for_rerolls_included():
    play = Play(Kind.BASIC, ADA).declare(by_hand=True, rerolls=1)
    with refused("wrong_number_of_faces"):
        play.take(Throw(0, (5, 5)))
    with refused("face_out_of_range"):
        play.take(Throw(0, (5, 5, 11)))
    assert play.take(Throw(0, (10, 2, 3))).take(Reroll(0, (2,))).awaited == [(0, "rethrow")]
    assert play.take(Rethrow(0, (7,))).reading.outcome is Outcome.CRITICAL


def test_cancelling_gives_back_what_was_paid_and_ends_the_exchange():
    play = Play(Kind.OPPOSED, ADA, BO).declare(will=2).take(Cancel())
    assert play.effects == [Pay(1, 2), Change(1, "will", 2)]
    with refused("exchange_cancelled"):
        play.declare(seat=1)


def test_a_state_from_an_unknown_version_is_not_guessed_at():
    with pytest.raises(ValueError, match="version"):
        storage.from_json({**storage.to_json(attack().state), "version": storage.VERSION + 1})
