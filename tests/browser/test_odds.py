"""Odds, one-line rolls, tokens and the API's docs in a real browser."""

from playwright.sync_api import expect

from rolls.models import Roll
from tests.browser.chromium import PHONE


def test_the_bar_follows_the_form_and_says_what_a_wager_buys(table, visit):
    table.narrative_character()
    form = visit(table.player).locator("#roll-form")
    form.get_by_label("Lore 1").check()
    expect(form).to_contain_text("Wager 1: 50% → 65%. Chance of losing it: 35%.")
    form.get_by_label("Wager conviction").fill("1")
    expect(form.locator(".odds__legend")).to_contain_text("Success 65%")


def test_a_line_is_finished_rolled_recalled_and_saved(table, visit, dice):
    table.narrative_character()
    dice.always_show(8)
    page = visit(table.player)
    box, hints = page.get_by_label("Write in the log"), page.locator("#command-hints")
    box.fill("/r dex + st")
    expect(hints.get_by_role("button", name="Stealth")).to_be_visible()
    box.press("Tab")
    box.press_sequentially(" @7 # Sneak")
    expect(hints).to_contain_text("difficulty 7")
    box.press("Enter")
    expect(page.locator("#log")).to_contain_text("Dexterity 4 + Stealth 2 = 6 dice")
    expect(box).to_have_value("")
    expect(hints).to_be_hidden()

    page.reload()
    box.press("ArrowUp")
    expect(box).to_have_value("/r dex + Stealth @7 # Sneak")
    hints.get_by_role("button", name="Save this roll").click()
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_label("Private").check()
    page.locator("#saved-rolls").get_by_role("button", name="Sneak").click()
    expect(page.locator("#log article")).to_have_count(2)
    assert Roll.objects.last().entry.visibility == "private"


def test_a_refused_line_stays_in_the_box_and_can_be_put_right(table, visit, dice):
    table.narrative_character()
    dice.always_show(8)
    page = visit(table.player, viewport=PHONE)
    box = page.get_by_label("Write in the log")
    box.fill("/r stelth")
    page.get_by_role("button", name="Post").click()
    expect(page.locator("#composer [role=alert]")).to_contain_text("Did you mean Stealth?")
    expect(box).to_have_value("/r stelth")
    box.fill("/r stealth")
    expect(page.locator("#command-hints")).to_contain_text("Stealth 2 = 2 dice")
    page.get_by_role("button", name="Post").click()
    expect(page.locator("#log article")).to_have_count(1)


def test_the_calculator_keeps_its_question_in_the_address(visit, dice):
    page = visit(None, "/odds/", viewport=PHONE)
    page.get_by_label("Dice", exact=True).fill("1")
    expect(page.locator("#headline")).to_contain_text("50%")
    dice.will_show(10)
    page.get_by_role("button", name="Try a roll").click()
    expect(page.locator("#sample")).to_contain_text("with a flourish")
    expect(visit(None, page.url).locator("#headline")).to_contain_text("50%")


def test_a_new_token_works_in_the_docs_under_the_content_security_policy(table, visit):
    page = visit(table.player, "/accounts/")
    page.get_by_label("What will use the new token?").fill("Dice bot")
    page.get_by_role("button", name="Make a token").click()
    secret = page.get_by_label("Copy your new token").input_value()

    page.get_by_role("link", name="See what the API can do").click()
    page.get_by_role("button", name="Authorize").first.click()
    page.get_by_label("auth-bearer-value").fill(secret)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".btn-done").click()
    page.get_by_text("Your campaigns").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("The Drowned Bell")
