"""Real dice entered as the Destiny die's face and a count of the other Aces."""

import json

import pytest
from django.test import Client

from campaigns.errors import Refused
from rolls.engine.odds import exchange_odds
from rolls.models import Exchange, Roll, Tally
from tests.api import Bot
from tests.cast import text_of
from tests.config.transfer.importing import bring_in, story_of
from tests.downloads import download
from tests.fight import accepted, refusal
from tests.rolls.carnevale.test_prompts import all_that_is_stored, prompt_of
from tests.rolls.log.test_sharing import shared


@pytest.fixture(autouse=True)
def real_dice(table):
    table.configure(real_dice=True)


@pytest.fixture
def wound(fight, table):
    """Three Aces and the Boathook make 4 Damage, of which one Ace stops 1."""
    entry = fight.attacks(by_hand="1")
    fight.answers(table.player, destiny=8, aces=2)
    fight.answers(table.rival, by_hand="1")
    fight.answers(table.rival, destiny=3, aces=1)
    return entry


@pytest.mark.parametrize(
    ("destiny", "aces", "outcome"),
    [
        (1, 0, "fumble"),
        (1, 1, "success"),
        (6, 0, "failure"),
        (10, 0, "success"),
        (10, 2, "critical"),
    ],
)
def test_a_count_is_judged_at_once_and_asks_for_no_reroll(fight, table, destiny, aces, outcome):
    entry = fight.rolls(action="basic:mind", by_hand="1", rerolls=2)
    words = prompt_of(fight, table.player)[0]
    for fact in ("throw 3 dice", "7 or more is an Ace", "Re-rolls: 2. Not the Destiny die."):
        assert fact in words
    fight.answers(table.player, destiny=destiny, aces=aces)
    roll = entry.rolls.get()
    assert (roll.faces, roll.outcome, roll.by_hand, fight.prompts) == ([destiny], outcome, True, [])


def test_every_form_of_the_card_shows_what_was_entered(fight, table, wound):
    assert fight.now(fight.bruno).life_left == 7
    assert fight.card(wound).count("+ 2 Aces on 3 dice") == 2
    assert "+ 1 Ace on 1 die" in text_of(Client().get(shared(table.gm, wound)).text)
    copy = table.gm.get("entry_menu", wound).context["as_bbcode"]
    assert "8 (Destiny, Ace) + 2 Aces on 3 dice" in copy
    assert "[8 + 2 Aces on 3 dice] [3 + 1 Ace on 1 die]" in download(table.gm, "log_csv")
    table.player.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    assert "+ 2 Ases en 3 dados" in table.player.reads()


def test_the_api_gives_the_destiny_die_beside_dice_and_aces(table, dice, wound):
    [entry] = Bot(table.gm).reads("log")["entries"]
    dice.will_show(8, 2)
    thrown = Bot(table.player).rolls("2", ruleset="carnevale")
    figures = [(e["faces"], e["dice"], e["aces"]) for e in (entry, *entry["rolls"], thrown)]
    assert figures == [([8], 4, 3), ([8], 4, 3), ([3], 2, 1), ([8, 2], 2, None)]


def test_a_count_is_not_tallied_or_repeated_and_can_be_voided(fight, table, wound):
    assert not Tally.objects.exists()
    assert "cannot be repeated" in refusal(table.player.post("roll_carnevale_again", wound))
    table.gm.post("void", wound, **{"void-reason": "Miscounted"})
    assert fight.now(fight.bruno).life_left == 10


def test_a_count_survives_export_and_an_impossible_one_is_refused(fight, table, wound):
    fight.opposes(by_hand="1")
    fight.answers(table.rival, by_hand="1")
    fight.answers(table.player, destiny=9, aces=1)
    exported = download(table.gm, "export_campaign")
    settled, waiting = story_of(bring_in(table.outsider, exported))[:2]
    assert settled == story_of(table.gm.member)[0]
    assert "9 (Destiny, Ace) + 1 Ace on 2 dice" in waiting
    damaged = json.loads(exported)
    damaged["rolls"][0]["asked"]["exchange"]["sides"][0]["counted_aces"] = 4
    with pytest.raises(Refused, match="damaged"):
        bring_in(table.outsider, json.dumps(damaged))


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"destiny": 8, "aces": 4}, "from 0 to 3, and you entered 4"),
        ({"destiny": 8, "aces": -1}, "from 0 to 3, and you entered -1"),
        ({"destiny": 11, "aces": 1}, "A d10 shows 1 to 10, not 11."),
        ({"destiny": 0, "aces": 1}, "A d10 shows 1 to 10, not 0."),
        ({"destiny": "x", "aces": 1}, "Enter a whole number."),
        ({"aces": 1}, "Choose the Destiny die"),
        ({"destiny": 8}, "Choose the number of Aces"),
        ({}, "Choose the number of Aces"),
    ],
)
def test_a_count_that_does_not_fit_changes_nothing(fight, table, fields, says):
    fight.attacks(by_hand="1")
    before = all_that_is_stored()
    assert says in refusal(table.player.post("take_step", fight.prompts[0], **fields))
    assert all_that_is_stored() == before


def test_a_count_is_taken_once(fight, table):
    fight.attacks(by_hand="1")
    [prompt] = fight.prompts
    fight.answers(table.player, destiny=8, aces=2)
    before = all_that_is_stored()
    refusal(table.player.post("take_step", prompt, destiny=10, aces=3), 409)
    assert all_that_is_stored() == before


@pytest.mark.parametrize("why", ["parry", "blast"])
def test_a_parry_or_several_targets_need_every_face(fight, table, why):
    fight.set(fight.boathook, abilities="Blast")
    fight.set(fight.bruno, abilities="Parry (1)" if why == "parry" else "")
    others = [table.carnevale_character("Carlo", table.rival).pk] if why == "blast" else []
    fight.attacks(by_hand="1", others=others)
    assert "Aces on the other dice" not in prompt_of(fight, table.player)[0]
    before = all_that_is_stored()
    refused = refusal(table.player.post("take_step", fight.prompts[0], destiny=8, aces=2))
    assert (refused.count("enter every face"), all_that_is_stored()) == (2, before)
    fight.answers(table.player, faces="8 2 2 2")
    assert Roll.objects.get().faces == [8, 2, 2, 2]


def test_dice_thrown_again_need_their_faces(fight, table):
    fight.rolls(action="basic:mind", by_hand="1", rerolls=1)
    fight.answers(table.player, faces="8 2 2")
    fight.answers(table.player, positions=[1])
    response = table.player.post("take_step", fight.prompts[0], destiny=8, aces=1)
    assert "each die that was thrown again" in refusal(response)


def test_fear_and_poison_take_a_count_with_no_destiny_die(fight, table):
    fight.set(fight.ottavia, abilities="Fear (0)")
    fight.set(fight.boathook, abilities="Poisoned")
    entry = fight.attacks(by_hand="1")
    fight.answers(table.rival, by_hand="1")
    response = table.rival.post("take_step", fight.prompts[0], destiny=8, aces=0)
    assert "no Destiny die" in refusal(response)
    fight.answers(table.rival, aces=0)
    assert "every ordinary miss may be re-rolled" in prompt_of(fight, table.player)[0]
    fight.answers(table.player, destiny=2, aces=1)
    fight.answers(table.rival, by_hand="1")
    fight.answers(table.rival, destiny=2, aces=0)
    fight.answers(table.rival, aces=1)
    card = fight.card(entry)
    assert ("the poison is resisted" in card, "no dice to throw" in card) == (True, False)
    assert [roll.faces for roll in entry.rolls.all()] == [[2], [], [2], []]
    assert (fight.now(fight.bruno).life_left, fight.prompts) == (8, [])


@pytest.mark.parametrize(
    ("rule", "aces", "left"), [("aces", 2, "leaves 2 Aces"), ("dice", 1, "2 Aces")]
)
def test_a_defenders_count_works_under_both_rules(fight, table, rule, aces, left):
    table.configure(opposed_rule=rule)
    entry = fight.opposes(by_hand="1")
    fight.answers(table.rival, by_hand="1")
    fight.answers(table.rival, prompt=fight.prompts[-1], aces=1)
    refusal(table.player.post("take_step", fight.prompts[0], destiny=10, aces=aces + 1))
    fight.answers(table.player, destiny=10, aces=aces)
    assert entry.rolls.first().outcome == "critical"
    assert left in fight.card(entry)
    assert "1 Ace on 2 dice" in fight.card(entry)


@pytest.mark.parametrize("rule", ["aces", "dice"])
def test_the_odds_midway_are_those_of_the_same_faces(fight, table, rule):
    def odds_after(seat, **fields):
        fight.opposes(by_hand="1")
        fight.answers(table.rival, prompt=fight.prompts[-1], by_hand="1")
        prompt = [each for each in fight.prompts if each.data["seat"] == seat][-1]
        accepted(table.gm.post("take_step", prompt, **fields))
        return exchange_odds(Exchange.objects.last().load()).outcomes

    table.configure(opposed_rule=rule)
    assert odds_after(1, aces=1) == odds_after(1, faces="8 2") != odds_after(1, aces=0)
    if rule == "aces":
        assert odds_after(0, destiny=10, aces=1) == odds_after(0, faces="10 8 2")


def test_a_count_against_the_servers_dice_leaves_no_tally(fight, table):
    entry = fight.opposes(by_hand="1")
    fight.answers(table.rival, 8, 2)
    fight.answers(table.player, destiny=9, aces=1)
    assert (entry.rolls.first().outcome, Tally.objects.count()) == ("success", 0)
