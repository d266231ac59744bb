"""Each ability, played through a real exchange."""

import pytest

from rolls.engine.abilities.fight import with_implied
from rolls.engine.abilities.points import in_force
from rolls.engine.abilities.table import Held, Point
from rolls.engine.carnevale import Outcome
from rolls.engine.errors import RuleError
from rolls.engine.exchange import machine, outcome, setups, turns
from rolls.engine.exchange.state import UNARMED, Need, Offer
from rolls.engine.exchange.steps import (
    Cancel,
    Change,
    Parry,
    ParryThrow,
    Pay,
    Poison,
    Protect,
    Reroll,
    Throw,
)
from tests.rolls.engine.bout import ADA, BO, action, attack, character, weapon


def refused(reason):
    return pytest.raises(RuleError, match=reason)


@pytest.mark.parametrize(
    ("key", "own", "granted", "expected"),
    [
        ("parry", 1, 1, 2),
        ("parry", 2, 2, 3),
        ("parry", 4, 1, 4),
        ("parry", 1, 5, 5),
        ("universal_shielding", 3, 2, 5),
    ],
)
def test_c29_a_granted_number_adds_up_to_three_or_the_highest(key, own, granted, expected):
    assert in_force([Held(key, own)], [Held(key, granted)]) == (Held(key, expected),)


def test_c29_an_ability_can_be_switched_off_and_adds_to_what_stunned_leaves():
    def pool(**changes):
        return attack(
            character(1, "First Strike (2)", attack=1, **changes), situation=["charge"]
        ).pool()

    assert (pool(), pool(stunned=True), pool(switched_off=("first_strike",))) == (3, 3, 1)


def test_c30_from_above_is_a_charge_with_more_penetration_and_contact_denies_cover():
    assert set(with_implied(["above"])) == {"above", "charge", "contact", "opportunity"}
    armoured = character(2, protection=7)
    pools = [
        attack(on=armoured, situation=situation)
        .declare(5, 2, 2)
        .protection(armoured)
        .pool(cover=True)
        for situation in ([], ["contact"], ["above"])
    ]
    assert pools == [8, 7, 2]


def test_c31_the_expert_goes_by_base_contact_whatever_the_weapon():
    expert = character(1, "Expert Offence (1), Expert Marksman (2)")
    assert attack(expert, weapon(range=12)).state.allowance(0) == 1
    assert attack(expert, situation=[]).state.allowance(0) == 2
    assert action("drown", expert, BO, ["contact"]).state.allowance(0) == 0


def test_c32_first_strike_and_brawler_add_dice_and_two_handed_adds_evasion():
    both, pike = character(1, "First Strike (1), Brawler (2)"), weapon("Two-Handed")
    situations = (
        ["contact"],
        ["opportunity"],
        ["charge"],
        ["outnumbered"],
        ["charge", "outnumbered"],
    )
    bouts = [attack(both, pike, situation=each) for each in situations]
    assert [(bout.pool(), bout.state.target) for bout in bouts] == [
        (3, 5),
        (3, 6),
        (4, 6),
        (5, 5),
        (6, 6),
    ]
    grapple = action("grapple", both, character(2, "Brawler (2)"), ["charge", "outnumbered"])
    assert (grapple.pool(), grapple.pool(1)) == (6, 3)


def test_c33_berserk_adds_a_die_on_five_life_or_less():
    assert [attack(character(1, "Berserk", life=life)).pool() for life in (6, 5, None)] == [3, 4, 3]


def test_c34_a_target_with_no_ace_against_fear_lets_every_ordinary_miss_be_rerolled():
    bout = attack(character(1, "Fear (-4)", attack=4)).declare()
    assert bout.awaited == [(1, Need.DECLARE)]
    bout.declare(6, 2, 3, 9, 4, seat=1)
    assert turns.suggested_rerolls(bout.state, 0) == (1, 3)
    for positions in [(0,), (1, 2, 3)]:
        with pytest.raises(RuleError):
            bout.take(Reroll(0, positions))
    bout.take(Reroll(0, (1, 3)), 5, 5)
    assert outcome.reading(bout.state).aces == 3


def test_c34_an_ace_resists_fear_of_zero_and_the_brave_do_not_roll():
    dreadful = character(1, "Fear (0)")
    resisted = attack(dreadful).declare().declare(7, 1, 5, 2, 2, seat=1)
    assert (resisted.state.settled, outcome.reading(resisted.state).aces) == (True, 1)
    assert attack(dreadful, on=character(2, "Brave")).declare(5, 2, 2).state.settled


def test_c35_a_parry_follows_the_attackers_rerolls_and_spares_destiny_and_rerolled_dice():
    bout = attack(character(1, "Expert Offence (1)", attack=5), on=character(2, "Parry (2)"))
    bout.declare(9, 2, 6, 8, 7).take(Reroll(0, (1,)), 10)
    assert bout.awaited == [(1, Need.PARRY)]
    assert turns.suggested_parry(bout.state) == (3, 4)
    for positions, reason in {
        (0,): "destiny_not_parriable",
        (1,): "die_rerolled_twice",
        (2, 3, 4): "too_many_rerolls",
        (7,): "no_such_die",
    }.items():
        with refused(reason):
            bout.take(Parry(1, positions))
    bout.take(Parry(1, (4, 3)), 1, 5)
    assert bout.state.active.faces == (9, 10, 6, 1, 5)
    with refused("step_is_stale"):
        bout.take(Parry(1))


def test_c35_a_parry_is_skipped_with_no_ace_to_take_or_out_of_contact():
    fencer = character(2, "Parry (1)")
    assert attack(on=fencer).declare(9, 2, 2).state.settled
    assert attack(on=fencer, situation=[]).declare(9, 9, 9).state.settled


def test_c35_an_attacker_with_real_dice_throws_the_parried_ones():
    bout = attack(on=character(2, "Parry (1)")).declare(by_hand=True).take(Throw(0, (2, 9, 2)))
    assert bout.take(Parry(1, (1,))).awaited == [(0, Need.PARRY_THROW)]
    assert bout.take(ParryThrow(0, (3,))).effects == []


def test_c36_hunter_pierces_a_larger_base_with_any_weapon_but_unarmed():
    def protection(using, base):
        prey = character(2, protection=5, base=base)
        return attack(character(1, "Hunter"), using, prey).declare(5, 2, 2).protection(prey).pool()

    assert [protection(weapon(), base) for base in (30, 40)] == [5, 2]
    assert [protection(each, 40) for each in (UNARMED, weapon(name="unarmed"))] == [6, 5]


@pytest.mark.parametrize(
    ("abilities", "in_cover"),
    [("Concealment (2)", 5), ("Concealment (-2)", 1), ("Bulky", 2), ("Bulky, Concealment (2)", 2)],
)
def test_c37_concealment_adds_to_cover_and_bulky_gets_neither(abilities, in_cover):
    victim = character(2, abilities)
    protection = attack(on=victim, situation=[]).declare(5, 2, 2).protection(victim)
    assert (protection.pool(), protection.pool(cover=True)) == (2, in_cover)


@pytest.mark.parametrize(("printed", "least"), [(5, 3), (2, 2)])
def test_c38_universal_shielding_sets_a_floor_and_will_comes_on_top(printed, least):
    victim = character(2, "Universal Shielding (3)", protection=printed)
    protection = attack(using=weapon(penetration=-7), on=victim).declare(5, 2, 2).protection(victim)
    assert (protection.pool(), protection.pool(will=2)) == (least, least + 2)


def test_c39_frenzied_pays_life_after_will_but_never_its_last_and_gets_both_back():
    bout = attack(character(1, "Frenzied", will=1, life=2)).declare(will=2, by_hand=True)
    assert bout.take(Cancel()).effects == [
        *(Pay(1, 1), Change(1, "life", -1)),
        *(Change(1, "will", 1), Change(1, "life", 1)),
    ]
    with refused("not_enough_will"):
        attack(character(1, "Frenzied", will=0, life=2)).declare(will=2)


def test_c40_stun_and_knockback_need_damage_and_smoke_needs_only_a_hit():
    grenade = weapon("Stun, Knockback, Smoke", damage=-1)
    smoke = [(2, "hidden", 1), (2, "in_smoke", 1)]
    assert attack(using=grenade).declare(2, 2, 2).results == []
    assert attack(using=grenade).declare(5, 2, 2).results == smoke
    assert attack(using=grenade).declare(5, 5, 2).results == [
        (2, "stunned", 1),
        (2, "pushed", 2),
        *smoke,
    ]


def test_c41_a_harmless_critical_costs_no_life_and_still_stuns():
    net = weapon("Harmless, Stun, Poisoned", damage=-5)
    assert attack(using=net).declare(10, 9, 9).effects == [Change(2, "stunned", 1)]


@pytest.mark.parametrize(("base", "life"), [(39, 3), (40, 4), (50, 5), (60, 6), (120, 6)])
def test_c42_poison_follows_a_wound_and_grows_with_the_base(base, life):
    victim = character(2, base=base)
    hit = attack(using=weapon("Poisoned"), on=victim).declare(5, 2, 2)
    assert hit.protection(victim).declare(2, 2).effects == [Change(2, "life", -1), Poison(2, life)]
    assert hit.protection(victim).declare(7, 2).effects == []


def test_c42_a_criticals_own_life_is_enough_for_poison():
    stopped = attack(using=weapon("Poisoned")).declare(10, 5, 2).protection(BO).declare(7, 7)
    assert stopped.effects == [Poison(2, 3)]
    blunt = attack(using=weapon("Poisoned", damage=-2)).declare(10, 5, 2)
    assert blunt.effects == [Change(2, "life", -1), Poison(2, 3)]


@pytest.mark.parametrize(("face", "lost"), [(1, 3), (6, 3), (7, 0), (10, 0)])
def test_c42_the_poison_die_throws_itself_and_never_fumbles(face, lost):
    state, effects = machine.begin(setups.poison(BO.fighter, 3), lambda count: (face,) * count)
    assert effects == ((Change(2, "life", -lost),) if lost else ())
    assert outcome.reading(state).outcome is (Outcome.FAILURE if lost else Outcome.SUCCESS)


def test_c43_a_vampiric_wound_in_contact_heals_once():
    def healing(*faces, saves=(2, 2), situation=("contact",)):
        bout = attack(character(1, "Vampiric Attack (2)"), situation=situation).declare(*faces)
        effects = bout.effects + bout.protection(BO).declare(*saves).effects
        return [each.by for each in effects if each.character == 1]

    assert healing(5, 5, 2) == healing(10, 5, 2) == healing(10, 5, 2, saves=(7, 7)) == [2]
    assert healing(5, 2, 2, saves=(7, 2)) == healing(5, 5, 2, situation=()) == []


def test_c44_a_black_powder_fumble_costs_two_life():
    bout = attack(using=weapon("Black Powder")).declare(1, 2, 2)
    assert (bout.effects, bout.state.offer) == ([Change(1, "life", -2)], Offer.OPEN)


@pytest.mark.parametrize("ability", ["Blast", "Template"])
def test_c45_one_throw_is_read_against_each_dexterity_and_the_target_decides_a_fumble(ability):
    others = [character(3, "Parry (3)", dexterity=3), character(4, dexterity=9)]
    bout = attack(using=weapon(ability), others=others).declare(6, 4, 3)
    assert [(each.character, each.blow.damage) for each in bout.effects] == [(2, 1), (3, 3)]
    fumble = attack(using=weapon(ability), others=others).declare(1, 4, 2)
    assert [type(each) for each in fumble.effects] == [Change, Protect]
    assert attack(using=weapon(ability), others=others[1:]).declare(1, 5, 2).results == []
    with refused("one_target_only"):
        attack(others=[ADA])


def test_c46_reload_states_its_limit_and_refuses_nothing():
    bout = attack(using=weapon("Reload (1)")).declare(2, 2, 2)
    assert bout.state.shifts(0, Point.ATTACKS_A_ROUND) == (("reload", 1),)
