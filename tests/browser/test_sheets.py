from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.chromium import PHONE


def test_a_player_makes_a_sheet_on_a_phone_and_it_follows_the_game(table, visit):
    page = visit(table.player, table.player.url("characters"), viewport=PHONE)
    page.get_by_role("link", name="New narrative character").click()
    page.get_by_label("Name").first.fill("Maite")
    page.get_by_role("button", name="Remove this line").first.click()
    page.get_by_role("button", name="Move up").nth(1).click()
    page.get_by_role("button", name="Add an attribute or skill").click()
    page.keyboard.type("Sailing")
    page.get_by_role("button", name="Save").click()
    names = ["Stamina", "Dexterity", "Charisma", "Perception", "Wits", "Sailing"]
    expect(page.locator(".traits a")).to_have_text(names)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    table.gm.post("change_karma", table.campaign.characters.get(), do="grant", reason="Hubris")
    expect(page.get_by_role("img", name="Karma 1 of 3")).to_be_visible()
    expect(page.get_by_text("Hubris")).to_be_visible()


def test_tapping_a_trait_on_a_sheet_opens_the_table_ready_to_roll_it(table, visit):
    maite, ottavia = table.narrative_character(), table.carnevale_character()
    ottavia.weapons.create(name="Rapier")
    ottavia.spells.create(name="Fog")
    page = visit(table.player, viewport=PHONE)
    tapped = {maite: ["Wits", "Stealth"], ottavia: ["Mind", "Rapier", "Fog"]}
    for character, names in tapped.items():
        for name in names:
            page.goto(table.player.url("character", character))
            page.get_by_role("link", name=name).click()
            expect(page.get_by_role("radio", name=name, checked=True)).to_be_visible()


def test_an_open_sheet_closes_when_its_character_leaves_the_stage(table, visit):
    spy = table.carnevale_character("Spy", table.gm)
    page = visit(table.player, table.player.url("character", spy))
    table.gm.post("act_on_characters", do="hide", character=spy)
    expect(page.get_by_role("heading", name="No characters yet")).to_be_visible()


def test_the_gm_edits_the_grid_by_keyboard_and_a_player_sees_it(table, visit):
    ottavia, zita = table.carnevale_character(), table.carnevale_character("Zita")
    sheet = visit(table.player, table.player.url("character", ottavia))
    panel = visit(table.gm, table.gm.url("gm_panel"))
    panel.get_by_label("Ottavia: Life", exact=True).click()
    for key in ("9", "Enter", "7", "ArrowRight", "ArrowRight", "-", "-", "ArrowUp", "1", "Escape"):
        panel.keyboard.press(key)
    expect(sheet.get_by_text("Life 9/13")).to_be_visible()
    expect(panel.get_by_label("Zita: Will", exact=True)).to_have_value("2")
    expect(panel.get_by_label("Ottavia: Will", exact=True)).to_be_focused()
    assert (table.reload(zita).life_left, table.reload(ottavia).will_left) == (7, 4)

    panel.keyboard.type("55\n")
    expect(panel.get_by_text("Will runs from 0 to 4.")).to_be_visible()
    expect(panel.locator("[data-cell]:invalid")).to_have_value("55")


def test_a_cell_being_typed_in_survives_updates_and_a_clash_is_put_to_the_gm(table, visit):
    ottavia = table.carnevale_character()
    panel = visit(table.gm, table.gm.url("gm_panel"))
    will = panel.get_by_label("Ottavia: Will", exact=True)
    will.fill("1")
    table.player.post("adjust_points", ottavia, field="will_left", by=-1)
    table.player.post("adjust_points", ottavia, field="life_left", by=-1)
    expect(panel.get_by_label("Ottavia: Life", exact=True)).to_have_value("12")
    expect(will).to_have_value("1")
    will.press("Enter")
    expect(panel.get_by_role("button", name="Keep theirs: 3")).to_be_visible()
    expect(will).to_have_value("3")
    panel.get_by_role("button", name="Use yours: 1").click()
    expect(will).to_have_value("1")
    assert table.reload(ottavia).will_left == 1


def test_the_gm_grants_karma_duplicates_searches_and_acts_on_several(table, visit):
    maite = table.narrative_character()
    table.carnevale_character("Guard", table.gm)
    panel = visit(table.gm, table.gm.url("gm_panel"))
    reason = panel.get_by_placeholder("Reason (optional)")
    reason.fill("Mocked the tide")
    panel.get_by_role("button", name="Grant karma to Maite").click()
    expect(panel.get_by_role("img", name="Karma 1 of 3")).to_be_visible()
    expect(reason).to_have_value("")
    assert maite.karma.entries.get().reason == "Mocked the tide"

    panel.get_by_role("button", name="Manage Guard").click()
    panel.get_by_label("Numbered copies").fill("4")
    panel.get_by_role("button", name="Duplicate").click()
    expect(panel.locator("tbody tr")).to_have_count(6)
    panel.get_by_role("searchbox").fill("guard")
    expect(panel.locator("tbody tr")).to_have_count(5)
    panel.get_by_label("Tick all").check()
    panel.get_by_role("checkbox", name="Guard 3").uncheck()
    table.gm.post("duplicate_character", table.campaign.characters.get(name="Guard"))
    expect(panel.locator("tbody tr")).to_have_count(6)
    panel.get_by_role("button", name="Retire").click()
    expect(panel.locator("tbody th a")).to_contain_text(["Guard 3", "Guard 6"])
    expect(panel.locator("tbody tr")).to_have_count(2)
    assert "q=guard" in panel.url


def test_a_clash_waits_for_the_number_being_typed_in_the_next_cell(table, visit):
    ottavia, zita = table.carnevale_character(), table.carnevale_character("Zita")
    panel = visit(table.gm, table.gm.url("gm_panel"))
    held = []
    panel.route(f"**{table.gm.url('set_number', ottavia)}", lambda route: held.append(route))
    life = panel.get_by_label("Ottavia: Life", exact=True)
    life.fill("9")
    table.player.post("adjust_points", ottavia, field="life_left", by=-2)
    expect(life).to_have_attribute("data-stored", "11")
    with panel.expect_request(lambda request: request.method == "POST"):
        panel.keyboard.type("\n1")
    panel.evaluate("0")  # This lets the route's handler run.
    held[0].continue_()
    expect(life).to_have_value("11")
    panel.keyboard.type("2\n")
    expect(panel.get_by_role("button", name="Use yours: 9")).to_be_visible()
    assert [change.after for change in zita.changes.all()] == [12]


def test_a_dialog_does_not_save_half_a_number(table, visit):
    ottavia = table.carnevale_character()
    panel = visit(table.gm, table.gm.url("gm_panel"))
    life = panel.get_by_label("Ottavia: Life", exact=True)
    life.click()
    panel.keyboard.type("1")
    panel.get_by_role("button", name="Manage Ottavia").dispatch_event("click")
    panel.get_by_role("button", name="Close").click()
    expect(life).to_be_focused()
    panel.keyboard.type("2\n")
    expect(life).not_to_have_attribute("data-unsaved", "")
    assert [change.after for change in ottavia.changes.all()] == [12]


def test_a_number_that_could_not_be_sent_looks_unsaved_until_it_is(table, visit):
    ottavia = table.carnevale_character()
    panel = visit(table.gm, table.gm.url("gm_panel"))
    life = panel.get_by_label("Ottavia: Life", exact=True)
    panel.context.set_offline(True)
    life.fill("7")
    panel.keyboard.type("\n9\n")
    expect(panel.locator("[data-cell]:invalid")).to_have_value("9")
    expect(life).to_have_attribute("title", "Not saved. Press Enter here to try again.")
    panel.context.set_offline(False)
    expect(life).not_to_have_attribute("data-unsaved", "")
    assert table.reload(ottavia).life_left == 9


def test_going_back_to_a_sheets_form_does_not_give_back_will_spent_since(table, visit):
    ottavia = table.carnevale_character()
    page = visit(table.player, table.player.url("edit_character", ottavia))
    page.route("**/*", lambda route: route.continue_())  # With a route, nothing is cached.
    page.get_by_label("Will", exact=True).fill("3")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The sheet is saved.")).to_be_visible()
    table.player.post("adjust_points", ottavia, field="will_left", by=-2)
    page.go_back()
    page.get_by_label("Notes").fill("Tired")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The sheet is saved.")).to_be_visible()
    assert (table.reload(ottavia).will_left, table.reload(ottavia).notes) == (1, "Tired")


def test_an_archived_campaigns_table_and_panel_open_with_nothing_to_send(table, visit):
    table.carnevale_character("Guard", table.gm)
    table.configure(archived_at=timezone.now())
    page = visit(table.gm)
    expect(page.locator("#roller")).to_contain_text("This campaign is archived")
    page.goto(table.gm.url("gm_panel"))
    expect(page.get_by_label("Guard: Life", exact=True)).not_to_be_editable()
    page.get_by_role("searchbox").fill("nobody")
    expect(page.get_by_role("heading", name="Nobody matches")).to_be_visible()
