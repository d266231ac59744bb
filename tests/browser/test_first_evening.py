"""From the front page to the first rolls, with nothing prepared."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.pages import cards, flowing, introduce, roll_button


def test_two_strangers_meet_at_a_table_and_see_each_others_rolls_land(visit, dice):
    gm = visit(None, "/")
    introduce(gm, "Gema")
    gm.get_by_role("button", name="Sign up").click()
    gm.get_by_label("Campaign name").fill("Acqua Alta")
    gm.get_by_role("button", name="Create and go to the table").click()
    gm.get_by_role("link", name="Invite your players").click()
    player = visit(None, gm.get_by_label("Invitation link").input_value(), viewport=PHONE)
    gm.get_by_role("link", name="Table", exact=True).click()
    flowing(gm)

    introduce(player, "Pau")
    player.get_by_role("button", name="Join the table").click()
    expect(gm.locator("#pinned")).to_contain_text("No character yet: Pau.")
    player.get_by_role("link", name="New narrative character").click()
    player.locator("[name=name]").fill("Itziar")
    player.get_by_label("What they believe").fill("Nobody drowns")
    player.get_by_role("button", name="Save").click()
    player.get_by_role("link", name="Roll", exact=True).click()
    expect(gm.locator("#newcomers")).to_have_count(0)

    dice.will_show(1, 1, 1)
    player.get_by_label("Wits 2").check()
    player.get_by_label("Wager conviction").fill("1")
    roll_button(player).click()
    for page in (gm, player):
        expect(cards(page)).to_contain_text(["Wits 2 + 1 conviction = 3 dice"])
        expect(cards(page)).to_contain_text(["Nobody drowns"])
        itziar = page.locator(".who", has_text="Itziar")
        expect(itziar).to_contain_text("Conviction 2")
        expect(itziar.locator(".karma")).to_have_attribute("aria-label", "Karma 1 of 3")

    dice.always_show(8)
    gm.get_by_role("button", name="Roll as Lamplighter").click()
    gm.locator("#roll-form").get_by_label("Mind").check()
    roll_button(gm).click()
    for page in (gm, player):
        expect(cards(page)).to_contain_text(["Lamplighter", "Itziar"])
        expect(cards(page).first).to_contain_text("Success")
