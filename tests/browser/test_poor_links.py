"""Whole stories again, on a slow link and on one that loses requests and replies.

`make test-slow ARGS="tests/browser --link lossy"` runs the other browser tests that way.
"""

import pytest
from playwright.sync_api import expect

from campaigns.models import LogEntry
from tests.browser import test_fight, test_live_table, test_narrating
from tests.browser.chromium import PHONE
from tests.browser.pages import cards, flowing, labels, roll_button
from tests.fight import Fight

poor_links = pytest.mark.parametrize("link", ["slow", "lossy"], indirect=True)


@poor_links
def test_a_roll_and_its_repeat(visit, table, dice, link):
    test_live_table.test_a_trait_is_three_taps_away_and_a_repeat_one(visit, table, dice)


@poor_links
def test_an_attack_with_its_reroll_and_protection(visit, table, dice, link):
    story = test_fight.test_an_attack_is_four_taps_and_its_reroll_protection_and_repeat_one_each
    story(Fight(table, dice), lambda who: visit(who, viewport=PHONE, has_touch=True), table, dice)


@poor_links
def test_a_call_its_answer_and_a_flourish(visit, table, dice, link):
    test_narrating.test_a_called_roll_is_answered_in_one_tap_and_gathered_live(visit, table, dice)


@pytest.mark.parametrize("link", ["lossy"], indirect=True)
def test_every_roll_counts_once_whatever_is_lost(visit, table, dice, link):
    dice.always_show(7)
    page, made = flowing(visit(table.player)), []
    while not {("POST", "lose the request"), ("POST", "lose the reply")} <= set(link.lost):
        made.insert(0, f"roll {len(made)}")
        page.get_by_label("What is attempted").fill(made[0])
        with page.expect_response(lambda reply: reply.url.endswith("/roll/narrative")):
            roll_button(page).click()
        expect(labels(page)).to_have_text(made)
    assert LogEntry.objects.count() == len(made)


def test_a_stream_that_a_download_closes_in_silence_is_opened_again(visit, table, dice):
    page = visit(table.player, "/accounts/")
    # This is what Firefox does.
    page.add_init_script("""
        window.EventSource = class extends EventSource {
          constructor(address) {
            super(address);
            addEventListener("beforeunload", () => this.close());
          }
        };
    """)
    page.clock.install()
    page.goto(table.player.url("table"))
    flowing(page).clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    with page.expect_download():
        page.evaluate("address => { location.href = address }", table.player.url("log_csv"))
    page.clock.run_for(1500)  # Well short of the wait for a missing ping.
    dice.always_show(7)
    table.gm.rolls(dice=1)
    expect(cards(page)).to_have_count(1)
