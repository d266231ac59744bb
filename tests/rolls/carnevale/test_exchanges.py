"""Rolls that take several steps by several people."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.errors import Conflict
from rolls.access import count_waiting
from rolls.engine.exchange.state import Declaration
from rolls.models import Roll
from rolls.services.steps import declare
from tests.cast import text_of
from tests.fight import accepted, refusal
from tests.races import race


def test_c22_an_attack_is_played_through_to_life_lost_on_one_card(fight, table):
    fight.set(fight.boathook, range=6)  # C30: in base contact there would be no cover.
    fight.set(fight.ottavia, expert_marksman=2)
    entry = fight.attacks(6, 2, 3, 9)
    assert "Waiting for Ottavia (pau) to choose re-rolls." in fight.card(entry)
    assert not Roll.objects.exists()
    fight.answers(table.player, 5, 1, positions=[1, 2])
    assert "Waiting for Bruno (rita) to roll Protection." in fight.card(entry)
    assert "Bruno takes 4 Damage" in text_of(table.rival.reads())
    fight.answers(table.rival, 6, 2, 2, 2, will=1, cover="on", target=6)
    card = fight.card(entry)
    assert "2 re-rolled 5 Ace 3 re-rolled 1" in card
    assert "3 Aces and the weapon's +1 make 4 Damage." in card
    assert "Protection 3 − 1 Penetration + 1 cover + 1 Will = 4 dice" in card
    assert "Bruno: Life −3, leaving 7." in card
    assert [roll.kind for roll in entry.rolls.all()] == ["attack", "protection"]
    assert (fight.now(fight.bruno).life_left, fight.prompts) == (7, [])


def test_c13_changed_figures_are_shown_as_changed(fight):
    card = fight.card(fight.attacks(2, 2, 2, 2, target=8, damage=0, penetration=-3))
    assert "8 or more is an Ace (changed from 5) · Damage 0 (changed from +1)" in card
    assert "Penetration −3 (changed from −1)" in card


def test_c28_anyone_can_attack_unarmed(fight, table):
    fight.rolls(4, 2, 2, 2, action="attack", victim=fight.bruno)
    assert "Protection 3 + 1 Penetration = 4 dice" in text_of(table.rival.reads())


def test_c10_a_ranged_attack_takes_the_marksmans_rerolls(fight):
    fight.set(fight.ottavia, expert_offence=2, expert_marksman=1)
    assert "1 re-roll (Expert Marksman)" in fight.card(fight.attacks(2, 2, 2, 2, distance="ranged"))


def test_c21_a_criticals_own_life_can_make_a_casualty_with_no_protection_roll(fight):
    fight.set(fight.bruno, life_left=1)
    assert "Bruno is a casualty." in fight.card(fight.attacks(10, 9, 2, 2))
    assert fight.prompts == []


def test_c23_a_hit_for_no_damage_asks_for_no_protection(fight):
    assert "no Protection roll" in fight.card(fight.attacks(9, 2, 2, 2, damage=-1))
    assert fight.prompts == []


def test_c22_a_fumble_offers_an_attack_of_opportunity(fight, table):
    entry = fight.attacks(1, 2, 2, 2)
    assert fight.now(fight.ottavia).life_left == 12
    assert "Bruno may strike back" in text_of(table.rival.reads())
    assert "Attack 2 = 2 dice" in table.rival.reads("preview_step", *fight.prompts, weapon="Knife")
    fight.answers(table.rival, 5, 2, weapon="Knife")
    fight.answers(table.player, 2, 2, 2)
    assert "Attack of Opportunity: Bruno strikes back at Ottavia (Knife)" in fight.card(entry)
    assert fight.now(fight.ottavia).life_left == 10


def test_an_attack_of_opportunity_can_be_passed_up_and_is_not_offered_on_the_fallen(fight, table):
    entry = fight.attacks(1, 2, 2, 2)
    fight.answers(table.rival, **{"pass": "1"})
    assert "Bruno lets it pass." in fight.card(entry)
    fight.set(fight.ottavia, life_left=1)
    fight.attacks(1, 2, 2, 2)
    assert fight.prompts == []


def test_c18_each_opponent_declares_before_any_die_and_is_read_separately(fight, table):
    guard = table.carnevale_character("Guard", table.gm, mind=1)
    entry = fight.opposes(fight.bruno, guard, opponent_dice=1)
    for_bruno, for_guard = fight.prompts
    fight.answers(table.gm, prompt=for_guard)
    assert "Destiny" not in fight.card(entry)
    fight.answers(table.rival, 10, 8, 2, 7, 7, 7, 2, 9, prompt=for_bruno, will=1)
    card = fight.card(entry)
    assert "Failure against Bruno: 2 − 3 leaves 0 Aces" in card
    assert "Critical against Guard: 2 − 0 leaves 2 Aces" in card
    assert "Success 2 − 1 leaves 1 Ace" in card
    assert "took a step" not in card


def test_c19_under_the_house_rule_the_defender_goes_first(fight, table):
    table.configure(opposed_rule="dice")
    entry = fight.opposes()
    table.configure(opposed_rule="aces")
    fight.answers(table.rival, 9, 2, 10, 7)
    assert "less 1 Ace of the opponent: 2 dice" in fight.card(entry)
    roll = entry.rolls.first()
    assert (roll.outcome, roll.rules.opposed) == ("critical", "dice")


def test_each_side_of_an_opposed_roll_may_throw_real_dice(fight, table):
    table.configure(real_dice=True)
    entry = fight.opposes(by_hand="on")
    fight.answers(table.rival, by_hand="1")
    fight.answers(table.rival, prompt=fight.prompts[1], faces="7 2")
    fight.answers(table.player, faces="7 7 2")
    assert "2 − 1 leaves 1 Ace" in fight.card(entry)


@pytest.mark.parametrize(
    ("positions", "reason"),
    [
        ([0], "The Destiny die cannot be re-rolled"),
        ([1, 1], "only once"),
        ([1, 2, 3], "You chose 3 dice, and may re-roll at most 2."),
        ([9], "not in this roll"),
    ],
)
def test_c6_c7_a_bad_reroll_is_refused_and_the_prompt_stays(fight, table, positions, reason):
    fight.attacks(2, 2, 2, 2, rerolls=2)
    assert reason in refusal(table.player.post("take_step", *fight.prompts, positions=positions))
    fight.answers(table.player, positions=positions, **{"pass": "1"})
    assert Roll.objects.get().faces == [2, 2, 2, 2]


def test_a_step_is_its_owners_and_is_taken_once(fight, table):
    fight.attacks(9, 2, 2, 2)
    (prompt,) = fight.prompts
    assert "someone else" in refusal(table.player.post("take_step", prompt), 403)
    fight.answers(table.rival, 2, 2, key="first")
    fight.answers(table.rival, prompt=prompt, key="first")
    assert "already been answered" in refusal(table.rival.post("take_step", prompt), 409)
    assert fight.now(fight.bruno).life_left == 8


def test_will_that_is_no_longer_there_is_refused(fight, table):
    fight.attacks(9, 2, 2, 2)
    fight.set(fight.bruno, will_left=0)
    assert "Bruno has 0" in refusal(table.rival.post("take_step", *fight.prompts, will=1))


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"life_left": 0}, "Bruno is a casualty."), ({"retired_at": timezone.now()}, "is retired.")],
)
def test_a_roll_against_someone_who_left_is_refused_and_can_be_called_off(
    fight, table, change, reason
):
    entry = fight.attacks(9, 2, 2, 2, 2, will=1, rerolls=1)
    (prompt,) = fight.prompts
    assert "still in play" in refusal(table.player.post("call_off_step", prompt))
    fight.set(fight.bruno, **change)
    told = refusal(table.player.post("take_step", prompt, positions=[1]))
    assert reason in told
    assert "Call it off" in told
    accepted(table.player.post("call_off_step", prompt))
    assert "Called off before it was settled." in fight.card(entry)
    assert (fight.now(fight.ottavia).will_left, fight.prompts) == (4, [])
    assert reason in refusal(fight.tries(action="attack", victim=fight.bruno))


def test_a_gm_may_take_an_absent_players_step_and_the_card_says_so(fight, table):
    entry = fight.attacks(9, 2, 2, 2)
    fight.answers(table.gm, 2, 2)
    assert "gema, as GM, took a step for Bruno." in fight.card(entry)


def test_a_prompt_waits_for_the_owner_even_when_both_are_gms(fight, table):
    table.campaign.memberships.update(role="gm")
    fight.attacks(9, 2, 2, 2)
    waiting = [count_waiting([each.member]) for each in (table.player, table.rival)]
    assert [counts[table.campaign.pk] for counts in waiting] == [0, 1]


def test_a_card_waits_for_whoever_plays_the_character_now(fight, table):
    entry = fight.attacks(9, 2, 2, 2)
    fight.set(fight.bruno, owner=None)
    assert "Waiting for Bruno (GM) to roll Protection." in fight.card(entry)


def test_c26_will_is_not_offered_once_real_dice_are_awaited(fight, table):
    table.configure(real_dice=True)
    fight.attacks(by_hand="1")
    prompt = table.player.reads("preview_step", fight.prompts[0])
    assert "Chance that the target loses Life" in prompt
    assert "Will 1" not in prompt


def test_a_gm_cancels_with_a_refund(fight, table):
    entry = fight.attacks(10, 9, 2, 2, 2, will=1)
    assert table.rival.post("cancel_exchange", *fight.prompts).status_code == 403
    accepted(table.gm.post("cancel_exchange", *fight.prompts))
    assert (fight.now(fight.ottavia).will_left, fight.now(fight.bruno).life_left) == (4, 10)
    assert fight.prompts == []
    assert "Waiting" not in fight.card(entry)


def test_a_void_undoes_the_whole_exchange(fight, table):
    entry = fight.attacks(10, 9, 2, 2, 2, will=1)
    fight.answers(table.rival, 2, 2, 2, will=1)
    accepted(table.gm.post("void", entry, **{"void-reason": "out of reach"}))
    ottavia, bruno = fight.now(fight.ottavia), fight.now(fight.bruno)
    assert (ottavia.will_left, bruno.will_left, bruno.life_left) == (4, 2, 10)


@pytest.mark.django_db(transaction=True)
def test_two_blows_at_once_both_count_and_one_answered_twice_counts_once(fight, table, dice):
    fight.attacks(9, 2, 2, 2)
    fight.attacks(9, 9, 2, 2)
    dice.always_show(2)
    ids = [prompt.pk for prompt in fight.prompts] * 2
    results = race(
        4, lambda: declare(member=table.rival.member, prompt_id=ids.pop(), declared=Declaration())
    )
    assert sum(isinstance(result, Conflict) for result in results) == 2
    assert fight.now(fight.bruno).life_left == 10 - 2 - 3


def test_the_table_makes_no_more_queries_for_more_exchanges_and_prompts(fight, table):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.gm.reads()
        return len(made)

    fight.attacks(10, 9, 2, 2)
    few = queries()
    for _ in range(3):
        fight.attacks(1, 2, 2, 2)
        fight.attacks(9, 2, 2, 2, rerolls=1)
        fight.opposes()
    assert queries() == few
