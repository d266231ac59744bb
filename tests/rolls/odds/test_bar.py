from dataclasses import replace

from django.template.loader import render_to_string

from rolls.engine.abilities.table import Held
from rolls.engine.carnevale import Kind
from rolls.engine.exchange import setups
from rolls.engine.exchange.setups import Combatant
from rolls.engine.exchange.state import Blow, Declaration, Exchange, Fighter, Need, Side, Weapon
from rolls.engine.extended import Goal
from rolls.engine.narrative import Terms
from rolls.odds.bar import carnevale_bar, narrative_bar


def legend(bar, strip=0):
    return [(segment.name, segment.percent) for segment in bar.strips[strip].segments]


def side(rating=3, will=2, name="", **more):
    return Side(
        Fighter(ord(name or " "), name, rating, will=will, expertise=more.pop("rerolls", 0)), **more
    )


def test_the_bar_stacks_the_outcomes_from_best_to_worst():
    bar = narrative_bar(1, Terms())
    assert legend(bar) == [("Success", "50%"), ("Failure", "40%"), ("Botch", "10%")]
    html = render_to_string("rolls/odds_bar.html", {"bar": bar})
    assert 'class="shade--botch" x="90.00%" width="10.00%"' in html


def test_the_bar_says_what_one_more_point_of_conviction_buys():
    assert narrative_bar(1, Terms(), conviction=1).notes == (
        "Wager 1: 50% → 65%. Chance of losing it: 35%.",
    )


def test_no_point_is_offered_that_is_not_held_or_would_overfill_the_pool():
    assert narrative_bar(2, Terms(wager=1), conviction=1).notes == (
        "Chance of losing the wager: 35%.",
    )
    assert not any("Wager" in note for note in narrative_bar(30, Terms(), conviction=3).notes)


def test_a_roll_toward_an_extended_action_gives_the_chance_of_completing_it():
    assert narrative_bar(1, Terms(), goal=Goal(2, max_rolls=2)).notes == (
        "Chance of completing the action with rolls like this one: 25%.",
    )


def test_the_bar_says_what_one_more_point_of_will_buys():
    bar = carnevale_bar(Exchange(Kind.BASIC, (side(),)))
    assert legend(bar) == [
        ("Critical", "6%"),
        ("Success", "72%"),
        ("Failure", "18%"),
        ("Fumble", "4%"),
    ]
    assert bar.notes == ("Will 1: success 78% → 87%.",)


def test_will_that_the_rules_would_refuse_is_not_offered():
    for refused in (side(will=0), side(rating=10), side(will=5, declared=Declaration(will=2))):
        assert carnevale_bar(Exchange(Kind.BASIC, (refused,))).notes == ()


def test_a_protection_roll_speaks_of_life():
    state = Exchange(Kind.PROTECTION, (side(),), blow=Blow(damage=2))
    assert carnevale_bar(state).notes == (
        "Will 1: unharmed 35% → 52%, average Life lost 0.9 → 0.6.",
        "Chance of losing Life: 65% (0.9 on average).",
    )


def test_each_opponent_gets_a_strip_and_a_defender_sees_only_their_own():
    state = Exchange(Kind.OPPOSED, (side(1, name="A"), side(0, name="B"), side(1, name="C")))
    assert [strip.caption for strip in carnevale_bar(state).strips] == ["Against C", "Against B"]
    defending = carnevale_bar(state, 1)
    assert len(defending.strips) == 1
    assert defending.notes == ("Will 1: you hold them off 60% → 76%.",)


def test_against_a_crowd_only_the_two_hardest_get_a_strip():
    crowd = [side(rating, name=name) for rating, name in enumerate("BCDE")]
    bar = carnevale_bar(Exchange(Kind.OPPOSED, (side(name="A"), *crowd)))
    assert [strip.caption for strip in bar.strips] == ["Against E", "Against D"]
    assert bar.notes[-1] == "The other opponents are no harder to beat."


def test_a_re_roll_prompt_weighs_the_chosen_dice_against_passing():
    state = Exchange(Kind.BASIC, (side(rerolls=2, thrown=(3, 4, 5), next=Need.REROLL),))
    assert carnevale_bar(state).notes == ("Re-rolling: success 0% → 64%.",)
    assert carnevale_bar(state, rerolling=(1,)).notes == ("Re-rolling: success 0% → 40%.",)
    assert legend(carnevale_bar(state, rerolling=())) == [("Failure", "100%")]


def test_a_figure_that_does_not_move_is_left_out():
    def notes(kind, thrown, **more):
        state = Exchange(kind, (side(rerolls=1, thrown=thrown, next=Need.REROLL),))
        return carnevale_bar(state, **more).notes

    assert notes(Kind.ATTACK, (8, 2), protection=Fighter(rating=-1)) == (
        "Re-rolling: average Life taken 1.0 → 1.4.",
    )
    assert notes(Kind.BASIC, (10, 2)) == ("Re-rolling: a Critical 0% → 40%.",)
    assert notes(Kind.BASIC, (8, 2)) == ("Re-rolling: the odds hardly change.",)


def test_the_narrative_form_offers_a_wager_only_where_one_may_be_made(table):
    asked = {"character": table.narrative_character().pk, "dice": 1}
    assert "Wager 1: 50% → 65%" in table.player.reads("preview_narrative", **asked)
    blind = table.player.reads("preview_narrative", visibility="blind", **asked)
    assert "50%" in blind
    assert "Wager 1" not in blind


def duel(attacker, *weapon, defender=(), life=9):
    rival = Combatant(Fighter(2, abilities=defender, life=life), dexterity=6, mind=1)
    armed = Weapon("Hook", abilities=weapon)
    return setups.attack(attacker, armed, rival, ["contact"]), rival.rated("protection")


def test_an_attack_gives_the_chance_of_a_casualty_and_of_stunned():
    state, protection = duel(Fighter(1, rating=1), Held("stun"), Held("poisoned"), life=4)
    assert carnevale_bar(state, protection=protection).notes == (
        "Chance that the target loses Life: 50% (1.4 on average).",
        "Casualty: 30%.",
        "Stunned: 50%.",
    )


def test_c30_cover_helps_a_target_only_out_of_contact():
    state, protection = duel(Fighter(1, rating=1))

    def note(of):
        return carnevale_bar(of, protection=protection, in_cover=True).notes[0]

    assert "Life: 50%" in note(state)
    assert "Life: 30%" in note(replace(state, situation=()))


def test_c35_a_parry_prompt_weighs_the_chosen_dice_against_passing():
    state, protection = duel(Fighter(1, rating=2), defender=(Held("parry", 1),))
    state = state.with_side(0, replace(state.active, thrown=(3, 8), next=Need.PARRY))
    assert carnevale_bar(state, 1, protection=protection).notes[0] == (
        "Parrying: you hold them off 0% → 50%, average Life lost 1.0 → 0.5."
    )
    assert legend(carnevale_bar(state, 1, parrying=())) == [("Success", "100%")]
