"""The table on a phone: on its side, under the roll form, and with no scroll anchoring."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, PHONES_ON_THEIR_SIDE
from tests.browser.pages import cards, flowing, roll_button
from tests.fight import Fight
from tests.story import calls


@pytest.mark.parametrize("anchoring", ["none", "auto"])
def test_what_is_being_read_stays_put_as_cards_and_prompts_arrive(visit, table, dice, anchoring):
    dice.always_show(7)
    table.narrative_character()
    entries = [table.gm.rolls(dice=1) for _ in range(12)]
    page = flowing(visit(table.player, viewport=PHONE))
    page.evaluate("value => { document.body.style.overflowAnchor = value }", anchoring)
    read = page.locator(f"#entry-{entries[6].pk}")
    read.evaluate("card => card.scrollIntoView()")
    before = read.bounding_box()["y"]
    table.gm.rolls(dice=1)
    calls(table.gm)
    expect(page.locator(".prompt")).to_have_count(1)
    expect(cards(page)).to_have_count(14)
    assert read.bounding_box()["y"] == pytest.approx(before, abs=2)


@pytest.mark.parametrize("screen", [PHONE, PHONES_ON_THEIR_SIDE[1]], ids=["upright", "on its side"])
def test_a_prompt_is_announced_over_the_open_roll_form(visit, table, screen):
    table.narrative_character()
    page = flowing(visit(table.player, viewport=screen))
    page.get_by_role("button", name="Dice", exact=True).click()
    notice = page.get_by_role("button", name="Waiting for you")
    expect(notice).to_be_hidden()
    calls(table.gm)
    expect(notice).to_be_in_viewport(ratio=1)
    notice.click()
    page.get_by_role("button", name="Decline").click()
    expect(page.locator(".prompt")).to_have_count(0)


@pytest.mark.parametrize("screen", PHONES_ON_THEIR_SIDE, ids=lambda screen: screen["width"])
def test_a_phone_on_its_side_has_room_to_attack_and_to_answer(visit, table, dice, screen):
    Fight(table, dice)
    player, rival = (visit(person, viewport=screen) for person in (table.player, table.rival))
    player.get_by_role("button", name="Dice", exact=True).click()
    player.get_by_role("radio", name="Boathook").check()
    player.get_by_role("radio", name="Bruno").check()
    expect(player.get_by_label("Target number")).to_have_value("5")
    assert player.locator("#roll-fields").bounding_box()["height"] > screen["height"] / 2
    expect(roll_button(player)).to_be_in_viewport(ratio=1)
    dice.will_show(9, 2, 2, 2)
    roll_button(player).click()
    expect(rival.get_by_role("button", name="Roll Protection")).to_be_in_viewport(ratio=1)


def test_no_field_is_small_enough_for_an_iphone_to_zoom_in_on(visit, table):
    maite = table.narrative_character()
    table.carnevale_character()
    page = visit(table.gm, viewport=PHONE)
    sizes = "fields => fields.map(field => parseFloat(getComputedStyle(field).fontSize))"
    for route in (["table"], ["gm_panel"], ["members"], ["edit_character", maite]):
        page.goto(table.gm.url(*route))
        assert min(page.locator("input, select, textarea").evaluate_all(sizes)) >= 16
