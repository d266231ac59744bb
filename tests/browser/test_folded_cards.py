"""An attack's card on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.fight import Fight


@pytest.mark.parametrize(
    ("locale", "result", "how", "dice_tab"),
    [
        ("en", "−3 Life, 4 left · Stunned", "How", "Dice"),
        ("es", "−3 de Vida, queda en 4 · Aturdido", "Detalle", "Dados"),
    ],
)
def test_two_folded_attacks_fit_the_screen_and_a_tap_shows_the_working(
    table, dice, visit, locale, result, how, dice_tab
):
    fight = Fight(table, dice)
    fight.set(fight.boathook, abilities="Stun")
    for _attack in range(2):
        fight.attacks(6, 5, 2, 9)
        fight.answers(table.rival, 7, 2)
    page = visit(table.player, viewport=PHONE, has_touch=True, locale=locale)
    cards = page.locator(".card")
    expect(cards).to_have_count(2)
    tabs_start = page.get_by_role("button", name=dice_tab, exact=True).bounding_box()["y"]
    for box in (card.bounding_box() for card in cards.all()):
        assert 0 < box["y"] < box["y"] + box["height"] < tabs_start
    expect(page.locator(".result").filter(has_text=result).first).to_be_visible()
    working = cards.last.locator(".working .card__body")
    expect(working).to_be_hidden()
    cards.last.get_by_text(how, exact=True).tap()
    expect(working).to_be_visible()
