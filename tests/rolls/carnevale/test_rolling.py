"""Rolls that one person makes alone, through the form."""

import pytest

from campaigns.models import LogEntry
from rolls.log.cards import cards_for
from rolls.log.plain_text import entry_lines
from rolls.models import Roll
from tests.cast import text_of
from tests.fight import accepted, refusal


def test_c11_a_stat_is_one_request_and_its_card_explains_itself(fight):
    entry = fight.rolls(10, 7, 2, 3, action="basic:mind", modifier=1, label="stares him down")
    card = fight.card(entry)
    assert "Mind 3 + 1 modifier = 4 dice · 7 or more is an Ace" in card
    assert "10 Destiny, Ace 7 Ace 2 3 Critical 2 Aces" in card
    roll = entry.rolls.get()
    assert (roll.kind, roll.outcome, roll.faces) == ("basic", "critical", [10, 7, 2, 3])
    assert fight.prompts == []


def test_c11_command_is_rolled_for_initiative_and_no_points_are_spent(fight):
    fight.set(fight.ottavia, command_left=2)
    assert "Command 2 = 2 dice" in fight.card(fight.rolls(7, 7, action="basic:command"))
    assert (fight.now(fight.ottavia).command_left, fight.now(fight.ottavia).actions_left) == (2, 3)


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"action": "basic", "target": 9}, "Success 1 Ace"),
        (
            {"action": "attack", "victim": "none", "target": 5, "damage": 2},
            "Success a hit for 4 Damage",
        ),
        ({"action": "magic", "target": 10}, "Failure 0 Aces · the spell is not cast"),
        ({"action": "protection", "incoming": 3}, "Success 2 Damage gets through"),
    ],
)
def test_every_kind_can_be_rolled_with_no_character(fight, fields, told):
    assert told in fight.card(fight.rolls(5, 9, 2, character="", dice=3, **fields))


def test_c4_an_empty_pool_is_a_failure_and_is_not_refused(fight):
    card = fight.card(fight.rolls(action="basic:mind", modifier=-5))
    assert "Mind 3 − 5 modifier = 0 dice (a pool is 0 to 10)" in card
    assert "With no dice to throw, the roll is a Failure." in card


def test_c26_will_buys_dice_and_is_spent(fight):
    card = fight.card(fight.rolls(2, 2, 2, 2, 2, action="basic:mind", will=2))
    assert "Ottavia: Will −2, leaving 2." in card
    assert fight.now(fight.ottavia).will_left == 2


def test_c27_a_stunned_character_rolls_one_die_less(fight):
    fight.set(fight.ottavia, stunned=1)
    assert "Mind 3 − 1 Stunned = 2 dice" in fight.card(fight.rolls(2, 2, action="basic:mind"))


def test_c20_protection_against_typed_damage_comes_off_life(fight):
    entry = fight.rolls(1, 2, 2, action="protection", incoming=3, penetration=-1, cover="on")
    assert "Protection 3 − 1 Penetration + 1 cover = 3 dice" in fight.card(entry)
    assert fight.now(fight.ottavia).life_left == 9


@pytest.mark.parametrize(
    ("faces", "will", "stunned"),
    [((10, 6, 2), 3, 0), ((6, 2, 2), 2, 0), ((5, 2, 2), 2, 0), ((1, 2, 2), 1, 1)],
)
def test_c24_a_spell_is_paid_for_and_its_outcome_applied(fight, faces, will, stunned):
    card = fight.card(fight.rolls(*faces, action=f"magic:{fight.undertow.pk}"))
    assert (fight.now(fight.ottavia).will_left, fight.now(fight.ottavia).stunned) == (will, stunned)
    assert ("The canal rises." in card) == ("Deal Damage" in card) == (max(faces) >= 6)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"action": ""}, "Choose what to roll."),
        ({"action": "basic:life"}, "Choose what to roll."),
        ({"action": "attack:" + "9" * 30}, "Choose what to roll."),
        ({"action": "attack:999", "victim": "none"}, "That weapon is not on the sheet."),
        ({"action": "magic:999"}, "That spell is not on the sheet."),
        ({"action": "attack", "victim": 999}, "That character is not at this table."),
        ({"action": "magic", "cost": 4, "will": 1}, "This takes 5 Will, and Ottavia has 4."),
        ({"action": "protection", "incoming": 0}, "With no Damage there is no Protection roll."),
        ({"will": 3}, "This runs from 0 to 2."),
        ({"will": 1, "modifier": 7}, "would add no die: the rest adds up to 10"),
        ({"will": 2, "modifier": -4}, "would add no die: the rest adds up to -1"),
        ({"target": 99}, "This runs from -10 to 20."),
        ({"opposed": "on"}, "Choose an opponent"),
        ({"opposed": "on", "opponents": ["9" * 40]}, "less than or equal to"),
        ({"faces": "7 7 7"}, "The GM has not allowed real dice"),
        ({"by_hand": "on"}, "The GM has not allowed real dice"),
        ({"visibility": "secret"}, "Only a GM can roll in secret."),
        ({"reroll_source": "a\x00b"}, "Null characters"),
    ],
)
def test_bad_input_is_refused_with_its_reason_and_changes_nothing(fight, fields, reason):
    response = fight.tries(**{"action": "basic:mind", "label": "kept words"} | fields)
    assert reason in refusal(response)
    assert "kept words" in response.content.decode()
    assert not LogEntry.objects.exists()
    assert fight.now(fight.ottavia).will_left == 4


def test_only_ones_own_standing_carnevale_character_can_roll(fight, table):
    def reason(character):
        return refusal(fight.tries(action="basic:mind", character=character))

    assert "not one of your characters" in reason(fight.bruno)
    assert "not a Carnevale character" in reason(table.narrative_character())
    fight.set(fight.ottavia, life_left=0)
    assert "Ottavia is a casualty." in reason(fight.ottavia)


def test_a_repeated_request_rolls_and_pays_once(fight):
    fight.rolls(2, 2, 2, 2, action="basic:mind", will=1, key="once")
    fight.rolls(action="basic:mind", will=1, key="once")
    assert (Roll.objects.count(), fight.now(fight.ottavia).will_left) == (1, 3)


def test_the_preview_shows_the_sum_and_the_figures_of_both_sheets(fight, table):
    aim = {"character": fight.ottavia.pk, "action": f"attack:{fight.boathook.pk}"}
    shown = text_of(table.player.reads("preview_carnevale", **aim, victim=fight.bruno.pk, will=1))
    assert "Attack 4 + 1 Will = 5 dice" in shown
    assert "5 or more is an Ace (Dexterity 4, Evasion +1) · Damage +1 · Penetration −1" in shown
    assert not LogEntry.objects.exists()


def test_a_figure_typed_for_one_aim_does_not_carry_over_to_another(fight):
    entry = fight.attacks(2, 2, 2, 2, target=9, typed_for="basic")
    assert "5 or more is an Ace" in fight.card(entry)


def test_rolling_again_keeps_the_choices_and_follows_the_sheets(fight, table, dice):
    entry = fight.attacks(2, 2, 2, 2, 2, modifier=1, damage=3, label="lunges")
    fight.set(fight.bruno, stunned=1)
    dice.will_show(2, 2, 2, 2, 2)
    accepted(table.player.post("roll_carnevale_again", entry))
    card = fight.card(LogEntry.objects.latest("pk"))
    assert "lunges" in card
    assert "4 or more is an Ace (Dexterity 4, Stunned −1, Evasion +1) · Damage +3" in card
    assert "only your own" in refusal(table.rival.post("roll_carnevale_again", entry))


@pytest.mark.parametrize(
    "fields",
    [
        {"action": "basic:mind", "will": 1},
        {"action": "attack", "victim": "none"},
        {"action": "magic"},
        {"action": "protection"},
    ],
)
def test_a_roll_that_can_change_a_card_cannot_be_hidden(fight, fields):
    assert "so it must be public" in refusal(fight.tries(visibility="private", **fields))


def test_a_hidden_rolls_prompt_stays_with_whoever_made_it(fight, table):
    fight.rolls(2, 3, 4, by=table.gm, action="basic:mind", rerolls=1, visibility="secret")
    assert "may re-roll" in table.gm.reads()
    assert "may re-roll" not in table.player.reads() + table.player.hears(0)
    assert table.player.get("preview_step", fight.prompts[0]).status_code == 403
    assert table.player.post("take_step", fight.prompts[0], positions="x").status_code == 403


def test_a_blind_roll_rerolls_its_misses_unseen(fight):
    entry = fight.rolls(2, 3, 9, 8, action="basic:mind", rerolls=2, visibility="blind")
    assert (entry.rolls.get().faces, fight.prompts) == ([2, 8, 9], [])


def test_real_dice_are_typed_in_rerolls_included(fight, table):
    table.configure(real_dice=True)
    assert "needs 3 faces" in refusal(fight.tries(action="basic:mind", faces="7"))
    entry = fight.rolls(action="basic:mind", faces="10 2 3", rerolls=1)
    fight.answers(table.player, positions=[2])
    assert "Ottavia: throw 1 die again" in text_of(table.player.reads())
    assert "1 to 10, not 11" in refusal(table.player.post("take_step", *fight.prompts, faces="11"))
    table.configure(real_dice=False)
    fight.answers(table.player, faces="8")
    assert "entered by hand" in fight.card(entry)
    assert (entry.rolls.get().outcome, entry.rolls.get().by_hand) == ("critical", True)


def test_a_card_reads_as_plain_text(fight, table):
    entry = fight.rolls(7, 2, 9, action="basic:mind", rerolls=1, reroll_source="a charm")
    fight.answers(table.player, 8, positions=[1])
    assert entry_lines(cards_for(table.rival.member, [entry])[0])[1:] == [
        "Basic roll",
        "Mind 3 = 3 dice · 7 or more is an Ace · 1 re-roll (a charm)",
        "7 (Destiny, Ace), 2 (re-rolled) → 8 (Ace), 9 (Ace)",
        "Success · 3 Aces",
    ]
