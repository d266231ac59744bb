from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.story import calls


def test_a_called_roll_is_answered_in_one_tap_and_gathered_live(visit, table, dice):
    table.narrative_character()
    gm, player = visit(table.gm), visit(table.player, viewport=PHONE)
    gm.get_by_role("button", name="Call for a roll").click()
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("What it is for").fill("hears the bell")
    dialog.get_by_label("Wits").check()
    dialog.get_by_role("button", name="Ask for the roll").click()

    dice.will_show(10, 8)
    player.locator(".prompt").get_by_role("button", name="Roll", exact=True).click()
    expect(gm.locator(".replies")).to_contain_text("Done well")
    expect(player.locator(".prompt")).to_have_count(0)

    player.get_by_role("button", name="Describe your flourish").click()
    player.get_by_label("How does it look?").fill("Eyes closed,\nshe points.")
    player.get_by_role("button", name="Put it on the card").click()
    expect(gm.locator(".flourish")).to_have_text("Eyes closed,\nshe points.")


def test_a_prompt_keeps_its_wager_and_its_odds_through_a_live_update(visit, table):
    table.narrative_character()
    calls(table.gm, conviction="on")
    player = visit(table.player)
    prompt = player.locator(".prompt").first
    prompt.get_by_label("Wager conviction").fill("2")
    expect(prompt).to_contain_text("+ 2 conviction = 8 dice")
    calls(table.gm, label="again")
    expect(player.locator(".prompt")).to_have_count(2)
    expect(prompt.get_by_label("Wager conviction")).to_have_value("2")
    expect(prompt).to_contain_text("+ 2 conviction = 8 dice")


def test_an_extended_action_is_started_rolled_toward_and_completed(visit, table, dice):
    table.narrative_character()
    player, rival = visit(table.player, viewport=PHONE), visit(table.rival)
    player.locator("#composer").get_by_role("button", name="Extended action").click()
    dialog = player.get_by_role("dialog")
    dialog.get_by_label("What is attempted").fill("Pick the vault")
    dialog.get_by_label("Successes needed").fill("4")
    dialog.get_by_role("button", name="Start it").click()

    dice.always_show(8)
    player.get_by_role("button", name="Roll toward this").click()
    dialog.get_by_label("Wits 2").check()
    expect(dialog).to_contain_text("Wits 2 = 2 dice")
    dialog.get_by_role("button", name="Roll", exact=True).click()
    expect(rival.locator(".action")).to_contain_text("2 of 4 successes")

    player.get_by_role("button", name="Roll toward this").click()
    dialog.get_by_role("button", name="Roll", exact=True).click()
    expect(rival.locator(".action")).to_have_count(0)
    expect(rival.locator(".card").first).to_contain_text("Completed")


def test_words_are_posted_from_the_keyboard_and_a_refusal_keeps_them(visit, table):
    gm, player = visit(table.gm), visit(table.player)
    box = gm.get_by_label("Write in the log")
    gm.get_by_label("Who speaks").select_option("scene")
    box.fill("The docks")
    box.press("Shift+Enter")
    box.press_sequentially("at night")
    box.press("Enter")
    expect(gm.locator("#composer")).to_contain_text("A scene heading is one line")
    expect(box).to_have_value("The docks\nat night")

    expect(gm.locator("#composer")).not_to_have_attribute("data-busy", "")
    box.fill("The docks at night")
    box.press("Enter")
    expect(player.get_by_role("heading", name="The docks at night")).to_be_visible()
    expect(box).to_have_value("")
    expect(gm.locator("#composer")).not_to_contain_text("A scene heading is one line")
    expect(gm.get_by_label("Who speaks")).to_have_value("narration")


def test_a_secret_is_revealed_then_shared_with_a_stranger(visit, table, dice):
    dice.will_show(8)
    entry = table.gm.rolls(dice=1, visibility="secret", label="the assassin creeps")
    player = visit(table.player)
    gm = visit(
        table.gm, table.gm.url("entry", entry), permissions=["clipboard-read", "clipboard-write"]
    )
    gm.get_by_role("button", name="More about this entry").click()
    gm.get_by_role("button", name="Reveal to everyone").click()
    expect(player.locator(".card")).to_contain_text("the assassin creeps")
    expect(gm.locator(".card")).to_contain_text("revealed")

    gm.get_by_role("button", name="Copy or share").click()
    gm.get_by_role("button", name="Make a link for anyone").click()
    expect(gm.get_by_role("button", name="Revoke the link")).to_be_visible()
    gm.get_by_role("button", name="Link", exact=True).click()
    stranger = visit(None, gm.evaluate("navigator.clipboard.readText()"))
    expect(stranger.locator(".card")).to_contain_text("the assassin creeps")
