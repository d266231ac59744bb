"""Each named action, played through a real exchange."""

import pytest

from rolls.engine.carnevale import Kind, Outcome
from rolls.engine.errors import RuleError
from rolls.engine.exchange import outcome, setups
from rolls.engine.exchange.state import Need, Offer, Spell
from rolls.engine.exchange.steps import Cancel, Change, PassDispel, Pay
from tests.rolls.engine.bout import ADA, BO, Bout, action, attack, character

# Three dice on 7, with two Aces where there are any.
SUCCESS, CRITICAL, FAILURE, FUMBLE = (7, 7, 2), (10, 7, 2), (2, 2, 2), (1, 2, 2)
NIMBLE, SLOW = character(1, dexterity=3), character(2, dexterity=3)


def opposed(key, faces, by=NIMBLE, on=SLOW, **stated):
    return action(key, by, on, **stated).declare().declare(*faces, *FAILURE, seat=1)


def alone(key, faces, by=NIMBLE, **stated):
    return action(key, by, **stated).declare(*faces)


def in_each_outcome(play, key, **stated):
    return [play(key, faces, **stated).results for faces in (SUCCESS, CRITICAL, FAILURE, FUMBLE)]


def test_c47_a_grapple_throws_the_target_and_the_larger_base_has_a_die_more():
    assert in_each_outcome(opposed, "grapple") == [
        [(2, "thrown", 4)],
        [(2, "thrown", 4), (2, "stunned", 1)],
        [],
        [(1, "thrown", 2)],
    ]
    bout = action("grapple", ADA, character(2, base=40))
    assert (bout.pool(), bout.pool(1)) == (3, 4)


def test_c48_a_drown_takes_life_with_no_protection_but_not_from_a_water_creature():
    assert [opposed("drown", faces).effects for faces in (SUCCESS, CRITICAL, FAILURE, FUMBLE)] == [
        [Change(2, "life", -4)],
        [Change(2, "life", -6)],
        [],
        [Change(1, "life", -2)],
    ]
    with pytest.raises(RuleError, match="forbidden_by_ability"):
        action("drown", ADA, character(2, "Water Creature"))
    assert action("drown", character(1, "Water Creature"), BO).pool() == 3


def test_c49_a_failed_disengage_offers_an_attack_and_the_smaller_base_has_a_die_more():
    assert in_each_outcome(opposed, "disengage") == [
        [(1, "moves_away", 0)],
        [(1, "moves_away", 2)],
        [(2, "opportunity", 0), (1, "moves_away", 0)],
        [(2, "opportunity", 0), (1, "stays", 0)],
    ]
    assert opposed("disengage", FAILURE).awaited == [(1, Need.OPPORTUNITY)]
    bout = action("disengage", ADA, character(2, base=40))
    assert (bout.pool(), bout.pool(1)) == (6, 5)


def test_c50_a_jump_goes_further_with_each_ace():
    assert in_each_outcome(alone, "jump") == [[(1, "jumps", inches)] for inches in (4, 6, 2, 1)]


def test_c51_a_climb_goes_on_stops_or_falls():
    assert in_each_outcome(alone, "climb") == [
        [(1, "moves_on", 0)],
        [(1, "moves_on", 2)],
        [(1, "stops", 0)],
        [(1, "falls", 0)],
    ]


def test_c52_a_fall_costs_a_life_an_inch_less_its_aces():
    assert in_each_outcome(alone, "fall", inches=5) == [[(1, "life", -n)] for n in (3, 1, 5, 6)]
    assert alone("fall", CRITICAL, inches=2).effects == []
    with pytest.raises(RuleError, match="harmless_fall"):
        action("fall", inches=1)


def test_c53_a_dive_gives_underwater_counters():
    assert in_each_outcome(alone, "dive") == [
        [(1, "underwater", 1)],
        [(1, "underwater", 2)],
        [],
        [(1, "life", -1)],
    ]


def test_c54_expert_grappler_and_acrobatic_reroll_and_a_friend_does_not_resist():
    gifted = character(1, "Expert Grappler (1), Acrobatic (2)")
    drown = action("drown", gifted, character(2, "Expert Grappler (3)")).state
    assert (drown.allowance(0), drown.allowance(1)) == (1, 3)
    assert [action(key, gifted).state.allowance(0) for key in ("jump", "climb", "dive")] == [
        2,
        2,
        0,
    ]
    friendly = action("grapple", ADA, BO, on_a_friend=True).declare(*SUCCESS)
    assert (friendly.state.kind, friendly.results) == (Kind.BASIC, [(2, "thrown", 4)])


def test_c55_slippery_and_engage_decide_without_a_roll_unless_they_meet():
    thief, guard = character(1, "Slippery, Pickpocket"), character(2, "Engage")
    slipped = action("disengage", thief, BO, friend=character(3).fighter).declare()
    assert slipped.effects == [Change(2, "will", -1), Change(3, "will", 1)]
    held = action("disengage", character(1, "Pickpocket"), guard).declare()
    assert (outcome.reading(held.state).outcome, held.state.offer, held.effects) == (
        Outcome.FAILURE,
        Offer.OPEN,
        [],
    )
    assert action("disengage", thief, guard).declare().awaited == [(1, Need.DECLARE)]
    with pytest.raises(RuleError, match="will_without_a_roll"):
        action("disengage", thief, BO).declare(will=1)


def test_c56_the_landing_flight_and_aerial_attack_change_a_fall():
    def lost(abilities="", **stated):
        effects = alone(
            "fall", FAILURE, character(1, abilities, dexterity=3), inches=6, **stated
        ).effects
        return -sum(change.by for change in effects)

    assert [lost(landing=each) for each in ("soft", "water", "difficult", "dangerous")] == [
        2,
        4,
        8,
        10,
    ]
    assert (lost("Flight"), lost("Flight", landing="soft")) == (4, 0)
    assert (lost("Aerial Attack"), lost("Aerial Attack, Flight", situation=["above"])) == (6, 0)


def test_c56_a_controlled_landing_is_paid_at_the_jump_scores_on_five_and_stuns_on_a_fumble():
    assert alone("jump", FAILURE, controlled=True).effects == [Pay(1, 1)]
    assert alone("fall", (5, 5, 4), inches=4, controlled=True).effects == [Change(1, "life", -2)]
    fumbled = alone("fall", FUMBLE, inches=4, controlled=True)
    assert fumbled.effects == [Change(1, "life", -4), Change(1, "stunned", 1)]


def test_c57_underwater_protects_and_counters_go_when_the_character_acts():
    diver = character(2, underwater=2)
    assert attack(on=diver).declare(5, 2, 2).protection(diver).pool() == 6
    lurker = character(1, dexterity=3, underwater=2, hidden=1, guard=1)
    gone = [Change(1, "underwater", -2), Change(1, "hidden", -1), Change(1, "guard", -1)]
    assert (
        attack(lurker).declare(*FAILURE).effects == alone("climb", FAILURE, lurker).effects == gone
    )
    assert alone("fall", SUCCESS, lurker, inches=2).effects == []
    called_off = attack(lurker).declare(by_hand=True).take(Cancel())
    assert sum(change.by for change in called_off.effects) == 0


def spell(*mages, rule="aces"):
    caster = character(1, mind=3).rated("mind")
    return Bout(setups.spell(caster, Spell("Fog", 1, 6), mages, opposed_rule=rule)).declare()


MAGE, NOVICE = character(2, "Mage (1)"), character(3, "Mage (2), Expert Sorcerer (1)")


def test_c58_one_mage_pays_a_will_to_dispel_and_at_most_x_aces_count():
    bout = spell(NOVICE, MAGE)
    assert bout.state.allowance(1) == 1
    bout.declare(6, 6, 2, 6, 6, seat=2)
    assert (outcome.reading(bout.state).aces, bout.effects) == (1, [Pay(1, 1), Pay(2, 1)])
    with pytest.raises(RuleError, match="step_is_stale"):
        bout.declare(seat=1)


def test_c58_under_the_dice_rule_only_the_counted_aces_remove_dice():
    bout = spell(NOVICE, MAGE, rule="dice").declare(6, 6, 6, 2, seat=2)
    assert bout.state.active.faces == (6, 2)


def test_c58_a_mage_with_no_ace_is_spent_and_one_with_no_will_is_refused():
    assert spell(MAGE).declare(6, 2, 2, 2, 2, seat=1).results == [(2, "dispel_spent", 1)]
    with pytest.raises(RuleError, match="not_enough_will"):
        spell(character(2, "Mage (1)", will=0)).declare(seat=1)
    with pytest.raises(RuleError, match="not_a_mage"):
        spell(BO)


def test_c58_the_spell_is_thrown_once_every_mage_has_passed():
    bout = spell(MAGE, NOVICE).take(PassDispel(1)).take(PassDispel(2), 6, 2, 2)
    assert (outcome.is_cast(bout.state), bout.effects) == (True, [Pay(1, 1)])
    assert spell(MAGE, NOVICE).take(PassDispel(1)).take(Cancel()).effects == [
        Pay(1, 1),
        Change(1, "will", 1),
    ]
