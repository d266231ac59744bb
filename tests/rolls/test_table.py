import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import EntryKind, Membership
from campaigns.services.log import post_entry
from campaigns.services.writing import writing
from rolls.log.updates import FAR_BEHIND
from tests.cast import text_of


def entry_ids(html):
    return [int(pk) for pk in re.findall(r'data-entry="(\d+)"', html)]


def queries_for(person):
    person.reads()
    with CaptureQueriesContext(connection) as captured:
        person.reads()
    return len(captured)


@pytest.mark.parametrize("role", ["gm", "player"])
def test_the_page_makes_as_many_queries_for_a_full_table_as_for_a_bare_one(table, dice, role):
    dice.always_show(1)
    first = table.narrative_character("Aitor")
    table.player.rolls(first, dice=1)
    bare = queries_for(getattr(table, role))
    for number in range(14):
        table.carnevale_character(f"Rower {number}", owner=table.rival, gang="Rowers")
    for number in range(15):
        character = table.narrative_character(f"Maite {number}")
        for _ in range(3):
            entry = table.player.rolls(character, dice=3, wager=1)
        table.gm.post("void", entry, **{"void-reason": "again"})
        table.gm.post("change_karma", character, do="spend")
    assert queries_for(getattr(table, role)) == bare


def test_older_entries_come_a_page_at_a_time_with_no_gap(table, dice):
    dice.always_show(7)
    made = [table.player.rolls(dice=1).pk for _ in range(35)]
    newest = entry_ids(table.gm.reads())
    older = table.gm.reads("older", entry=newest[-1])
    assert newest + entry_ids(older) == made[::-1]
    assert "log__older" not in older


def test_a_batch_is_one_event_whose_id_is_the_revision(table, dice):
    dice.always_show(7)
    table.player.rolls(dice=1)
    before = table.revision
    made = [table.player.rolls(dice=1).pk for _ in range(2)]
    heard = table.rival.hears(before)
    assert re.findall(r"^id: (\d+)$", heard, re.M) == [str(table.revision)]
    assert entry_ids(heard) == made
    assert table.rival.hears(table.revision) == ""


def test_the_last_event_id_outranks_the_address_and_neither_means_now(table, dice):
    dice.always_show(7)
    table.player.rolls(dice=1)
    address = table.rival.url("events") + "?once=1"
    header = {"Last-Event-ID": str(table.revision)}
    assert table.rival.client.get(address + "&after=0", headers=header).content == b""
    assert table.rival.client.get(address).content == b""


def test_a_change_that_a_member_may_not_see_sends_them_nothing(table, dice):
    maite = table.narrative_character()
    ghost = table.carnevale_character(owner=table.gm, is_off_stage=True)
    before = table.revision
    dice.always_show(7)
    table.gm.rolls(dice=1, visibility="secret")
    table.gm.post("adjust_points", maite, field="conviction", by=1)
    table.gm.post("adjust_points", ghost, field="life_left", by=-1)
    table.gm.post("change_karma", ghost, do="grant")
    table.gm.post("change_karma", ghost, do="spend")
    assert table.rival.hears(before) == ""
    assert "Conviction 4" in text_of(table.player.hears(before).replace("data:", ""))


def test_others_see_only_the_name_and_karma_of_a_narrative_character(table):
    table.narrative_character(karma=2, conviction=7)
    table.carnevale_character(life_left=9)
    page = table.rival.reads()
    assert "Karma 2 of 3" in page
    assert "Life 9 /13" in text_of(page)
    assert "Conviction 7" not in text_of(page)
    assert "Conviction 7" in text_of(table.player.reads())


def test_a_cursor_ahead_or_far_behind_or_a_new_role_reloads_the_page(table):
    assert table.player.hears(table.revision + 1).startswith("event: reload")
    gm = table.gm.member
    with writing(gm) as campaign:
        Membership.objects.filter(pk=table.rival.member.pk).update(revision=campaign.revision)
    assert table.rival.hears(0).startswith("event: reload")
    assert table.player.hears(0) == ""
    with writing(gm):
        for _ in range(FAR_BEHIND + 1):
            post_entry(member=gm, kind=EntryKind.KARMA)
    assert table.player.hears(0).startswith("event: reload")


def test_points_move_by_a_difference_within_their_limits(table):
    ottavia = table.carnevale_character(life=2)
    for _ in range(2):
        table.player.post("adjust_points", ottavia, field="life_left", by=-1)
    refused = table.player.post("adjust_points", ottavia, field="life_left", by=-1)
    assert refused.content == b"Ottavia has Life 0, and it must stay from 0 to 2."
    assert "Casualty" in table.rival.reads()
    assert table.rival.post("adjust_points", ottavia, field="life_left", by=1).status_code == 403


def test_only_the_gm_moves_conviction_by_hand(table):
    maite = table.narrative_character()
    assert table.player.post("adjust_points", maite, field="conviction", by=1).status_code == 403
    assert table.reload(maite).conviction == 3


def test_a_returning_player_is_told_where_they_left_off(table, dice):
    dice.always_show(7)
    seen = table.player.rolls(dice=1)
    table.rival.post("mark_read", entry=seen)
    assert 'data-read-up-to=""' in table.rival.reads()
    table.player.rolls(dice=1)
    assert f'data-read-up-to="{seen.pk}"' in table.rival.reads()


def test_the_big_screen_shows_only_public_entries_even_for_a_gm(table, dice):
    dice.always_show(7)
    public = table.player.rolls(dice=1)
    table.gm.rolls(dice=1, visibility="secret")
    table.player.rolls(dice=1, visibility="private")
    assert entry_ids(table.gm.reads("screen")) == [public.pk]
