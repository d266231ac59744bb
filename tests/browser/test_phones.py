"""The table on a phone: on its side, under the roll form, and with no scroll anchoring."""

import re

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


def test_the_panel_opens_on_the_characters_and_leads_to_their_weapons_and_spells(visit, table):
    ottavia = table.carnevale_character(gang="Guild & Co", karma=1)
    ottavia.weapons.create(name="Rapier")
    page = visit(table.gm, f"{table.gm.url('gm_panel')}?gang=Guild+%26+Co", viewport=PHONE)
    panel = page.url
    for group, add, name in (("weapons", "Add a weapon", "Pike"), ("spells", "Add a spell", "Fog")):
        menu = page.get_by_role("button", name="Manage Ottavia")
        expect(menu).to_be_in_viewport(ratio=1)
        menu.click()
        page.get_by_role("link", name=f"Edit {group}").click()
        expect(page.get_by_role("button", name=add)).to_be_in_viewport()
        page.wait_for_load_state()
        page.get_by_role("button", name=add).click()
        page.keyboard.type(name)
        page.get_by_role("button", name="Save").click()
        expect(page).to_have_url(panel)
    assert [weapon.name for weapon in ottavia.weapons.all()] == ["Rapier", "Pike"]
    assert ottavia.spells.get().name == "Fog"


def test_a_carnevale_campaign_shows_karma_and_narrative_rules_only_when_asked(visit, table):
    table.configure(uses_narrative=False, must_exceed=True)
    table.carnevale_character()
    page = flowing(visit(table.gm, table.gm.url("gm_panel"), viewport=PHONE))
    expect(page.locator("#karma-board")).to_have_count(0)
    page.get_by_role("button", name="Manage Ottavia").click()
    page.get_by_role("button", name="Karma…").click()
    page.get_by_role("button", name="Grant").click()
    expect(page.locator("#karma-board").get_by_role("img", name="Karma 1 of 3")).to_be_visible()

    page.goto(table.gm.url("campaign_settings"))
    expect(page.get_by_text("Karma from botches")).to_be_hidden()
    page.get_by_label("Campaign name").fill("Club night")
    page.get_by_role("button", name="Save settings").click()
    expect(page).to_have_title(re.compile("Club night"))
    assert table.reload(table.campaign).must_exceed
    page.goto(table.gm.url("campaign_settings"))
    page.get_by_label("The narrative game").check()
    expect(page.get_by_text("Karma from botches")).to_be_visible()
