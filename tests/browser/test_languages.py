from playwright.sync_api import expect

from tests.browser.chromium import PHONE


def test_two_people_at_one_table_each_read_the_live_log_in_their_own_language(visit, table, dice):
    english = visit(table.gm, locale="en-GB")
    spanish = visit(table.player, locale="es-ES", viewport=PHONE)
    dice.will_show(2, 3)
    table.rival.rolls(dice=2)
    expect(english.locator(".card")).to_contain_text("2 dice · difficulty 6 (normal)")
    expect(english.locator(".card")).to_contain_text("Failure")
    expect(spanish.locator(".card")).to_contain_text("2 dados · dificultad 6 (normal)")
    expect(spanish.locator(".card")).to_contain_text("Fallo")


def test_the_switch_changes_the_page_its_dates_and_the_rolls_that_follow(visit, table, dice):
    dice.always_show(7)
    table.rival.rolls(dice=1)
    table.campaign.entries.update(created_at="2020-01-15T12:00Z")
    page = visit(table.player, locale="en-GB")
    expect(page.locator(".card time")).to_contain_text("15 Jan")
    page.get_by_text("Menu", exact=True).click()
    page.get_by_role("button", name="Español").click()
    expect(page.locator(".card time")).to_contain_text("15 ene")

    page.reload()
    table.rival.rolls(dice=2)
    expect(page.locator(".card").first).to_contain_text("Buena ejecución")
