import pytest

from campaigns.errors import Conflict
from rolls.models import ExtendedAction
from rolls.plans.narrative import NarrativeOrder
from rolls.services.actions import MAX_OPEN_ACTIONS, roll_toward
from tests.cast import text_of
from tests.races import race
from tests.story import card_text, contributes, is_pinned, starts


def adjusts(person, action, **fields):
    return person.post("adjust_action", action, **{"name": action.text, "needed": 5} | fields)


def test_n14_successes_gather_until_the_action_is_completed(table, dice):
    action = starts(table.gm, difficulty=7)
    first = contributes(table.player, action, dice, 7, 8, 6)
    botch = contributes(table.rival, action, dice, 1, 2)
    assert is_pinned(table.rival, action)
    before = table.revision
    last = contributes(table.player, action, dice, 9, 9, 9, 9)

    assert "2 of 5 successes · 1 roll" in card_text(table.rival, first)
    assert "2 of 5 successes · 2 rolls" in card_text(table.rival, botch)
    assert "6 of 5 successes · 3 rolls · Completed" in card_text(table.rival, last)
    assert not is_pinned(table.rival, action)
    assert 'id="pinned"' in table.rival.hears(before)
    assert table.player.post("contribute", action, dice=1).status_code == 409


def test_n14_each_roll_is_judged_on_its_own_for_conviction_and_karma(table, dice):
    maite = table.narrative_character()
    action = starts(table.player, character=maite)
    dice.will_show(1, 1, 1)
    table.player.post("contribute", action, character=maite, dice=2, wager=1)
    assert (table.reload(maite).conviction, table.reload(maite.karma).value) == (2, 1)


@pytest.mark.parametrize(
    ("terms", "faces", "ending"),
    [({"ends_on_botch": "on"}, (1, 3), "Botched"), ({"max_rolls": 1}, (8, 3), "Out of rolls")],
)
def test_n14_an_action_can_end_badly(table, dice, terms, faces, ending):
    action = starts(table.gm, **terms)
    roll = contributes(table.player, action, dice, *faces)
    assert ending in card_text(table.player, roll)
    assert ending in card_text(table.player, action)
    assert not is_pinned(table.player, action)


def test_voiding_a_roll_takes_its_progress_back_on_every_later_card(table, dice):
    action = starts(table.gm)
    first = contributes(table.player, action, dice, 8, 8, 8)
    contributes(table.rival, action, dice, 8, 8)
    before = table.revision
    table.gm.post("void", first, **{"void-reason": "cocked die"})
    heard = text_of(table.rival.hears(before))
    # The second roll's card, the action's own, and the pinned bar.
    assert heard.count("2 of 5 successes · 1 roll ") == 3
    assert "Completed" not in heard
    assert is_pinned(table.rival, action)


def test_only_those_named_may_contribute_and_the_leader_always_may(table, dice):
    maite, iker = table.narrative_character(), table.narrative_character("Iker")
    nuria = table.narrative_character("Nuria", owner=table.rival)
    action = starts(table.player, character=maite, contributors=[iker.pk])
    assert "Roll toward this" in table.player.reads()
    assert "Roll toward this" not in table.rival.reads()
    for fields in ({"character": nuria}, {}):
        assert "may contribute" in table.rival.post("contribute", action, dice=2, **fields).text
    contributes(table.player, action, dice, 8, character=maite)


def test_a_player_starts_one_only_for_their_own_character(table):
    maite = table.narrative_character()
    for fields in ({"character": maite}, {}):
        assert table.rival.post("start_action", name="Mine", **fields).status_code == 422
    assert not ExtendedAction.objects.exists()


def test_an_off_stage_contributor_is_not_named_to_players(table):
    spy = table.narrative_character("The Spy", owner=table.gm, is_off_stage=True)
    starts(table.gm, contributors=[spy.pk])
    assert "The Spy" not in table.player.reads() + table.player.reads("start_action")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"visibility": "private"}, "is public"),
        ({"difficulty": 2}, "at difficulty 6"),
        ({"faces": "8 8"}, "not allowed real dice"),
    ],
)
def test_a_roll_on_other_terms_is_refused(table, fields, reason):
    action = starts(table.gm)
    response = table.player.post("contribute", action, dice=2, **fields)
    assert (response.status_code, action.children.count()) == (422, 0)
    assert reason in response.text


def test_real_dice_count_and_are_marked(table):
    table.configure(real_dice=True)
    action = starts(table.gm)
    table.player.post("contribute", action, dice=2, faces="8 9")
    card = card_text(table.gm, action.children.get())
    assert "2 of 5 successes" in card
    assert "entered by hand" in card


def test_the_dialog_starts_from_the_last_roll_and_shows_the_odds(table, dice):
    maite = table.narrative_character()
    action = starts(table.gm)
    dice.always_show(2)
    table.player.post("contribute", action, character=maite, attribute=maite.traits.first())
    dialog = text_of(table.player.reads("contribute", action))
    assert "Dexterity 4 = 4 dice" in dialog
    assert "Chance of completing the action" in dialog


def test_the_gm_reopens_a_botched_action_and_its_successes_stand(table, dice):
    action = starts(table.gm, ends_on_botch="on")
    contributes(table.player, action, dice, 8, 8)
    contributes(table.player, action, dice, 1)
    assert adjusts(table.player, action).status_code == 403
    assert adjusts(table.gm, action, ends_on_botch="on").status_code == 204
    roll = contributes(table.player, action, dice, 8)
    assert "3 of 5 successes · 3 rolls" in card_text(table.player, roll)
    assert "gema reopened “Pick the vault”" in table.player.reads()


def test_reopening_needs_room_for_more(table, dice):
    action = starts(table.gm, needed=1, max_rolls=1)
    contributes(table.player, action, dice, 8)
    assert "more successes than it has" in adjusts(table.gm, action, needed=1).text
    assert "more rolls than were made" in adjusts(table.gm, action, max_rolls=1).text
    assert (ExtendedAction.objects.get().needed, action.children.count()) == (1, 1)
    assert adjusts(table.gm, action, max_rolls=2).status_code == 204
    assert is_pinned(table.player, action)


def test_the_gm_adds_and_takes_away_successes_but_not_below_none(table):
    action = starts(table.gm)
    adjusts(table.gm, action, by=3)
    assert "3 of 5 successes" in card_text(table.player, action)
    adjusts(table.gm, action, by=-9)
    assert "0 of 5 successes" in card_text(table.player, action)
    assert "Successes: −3." in table.player.reads()


def test_an_abandoned_action_takes_no_rolls_even_after_a_void(table, dice):
    action = starts(table.gm)
    roll = contributes(table.player, action, dice, 8)
    assert table.player.post("abandon_action", action).status_code == 403
    table.gm.post("abandon_action", action)
    table.gm.post("void", roll, **{"void-reason": "oops"})
    assert "Abandoned" in card_text(table.player, action)
    assert table.player.post("contribute", action, dice=1).status_code == 409


def test_open_actions_are_limited_and_cost_the_table_no_more_queries(
    table, dice, django_assert_num_queries, django_assert_max_num_queries
):
    maite = table.narrative_character()

    def another():
        action = starts(table.gm, contributors=[maite.pk])
        contributes(table.player, action, dice, 8, character=maite)

    another()
    address = table.player.url("table")
    with django_assert_max_num_queries(99) as with_one:
        table.player.client.get(address)
    count = len(with_one)
    for _ in range(MAX_OPEN_ACTIONS - 1):
        another()
    with django_assert_num_queries(count):
        table.player.client.get(address)
    assert "At most 20" in table.gm.post("start_action", name="One more").text


@pytest.mark.django_db(transaction=True)
def test_contributions_at_once_all_count_until_the_end_and_none_after(table, dice):
    action = starts(table.gm, needed=4)
    dice.always_show(8)
    order = NarrativeOrder(dice=2)
    results = race(
        3, lambda: roll_toward(member=table.player.member, entry_id=action.pk, order=order)
    )
    assert sum(isinstance(result, Conflict) for result in results) == 1
    assert "4 of 4 successes · 2 rolls · Completed" in card_text(table.gm, action)


def test_a_dialog_opened_before_the_end_does_not_reopen_the_action(table, dice):
    action = starts(table.gm, needed=1)
    assert 'name="was_open"' in table.gm.reads("adjust_action", action)
    contributes(table.player, action, dice, 8)
    refused = adjusts(table.gm, action, needed=7, was_open=1)
    assert "ended while you were editing" in refused.text
    assert 'value="7"' in refused.text
    assert 'name="was_open"' not in refused.text
    assert not is_pinned(table.rival, action)


def test_an_adjustment_says_what_changed(table):
    action = starts(table.gm)
    adjusts(table.gm, action, name="Blow it", needed=8, max_rolls=3, ends_on_botch="on", by=1)
    assert (
        "gema adjusted “Blow it”. It was called “Pick the vault”. Successes needed: 5 → 8. "
        "Limit on rolls: no limit → 3. A botch now ends it. Successes: +1."
    ) in card_text(table.rival, action.children.get())


def test_a_player_abandons_the_action_that_they_started_and_no_other(table):
    action = starts(table.player, character=table.narrative_character())
    assert table.player.url("abandon_action", action) in table.player.reads()
    assert table.rival.url("abandon_action", action) not in table.rival.reads()
    assert table.rival.post("abandon_action", action).status_code == 403
    assert table.player.post("abandon_action", action).status_code == 204
    assert not is_pinned(table.rival, action)


def test_the_dialog_says_that_its_roll_is_public(table):
    assert "is always public" in table.player.reads("contribute", starts(table.gm))
