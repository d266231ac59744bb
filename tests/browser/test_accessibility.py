"""Every page and dialog, in both themes: axe-core's rules, no sideways scroll, 44 px targets."""

from pathlib import Path

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.tour import tour
from tests.evening import Evening

AXE = (Path(__file__).parent / "vendor" / "axe.min.js").read_text(encoding="utf-8")

VIOLATIONS = """async () => {
  await Promise.all(document.getAnimations().map((animation) => animation.finished));
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
}"""

# A link inside a sentence is exempt, as in WCAG. A tick box is as large as its label.
SMALL_TARGETS = """() =>
  [...document.querySelectorAll("a, button, summary, input, select, textarea")]
  .filter((each) => each.checkVisibility() && !each.closest(".skip-link, .sr-only"))
  .filter((each) => getComputedStyle(each).display !== "inline")
  .map((each) => each.closest("label") ?? each)
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => `small: ${each.outerHTML.slice(0, 160)}`)
  .slice(0, 3)"""


def faults_of(page):
    page.evaluate(AXE)
    faults = page.evaluate(VIOLATIONS)
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("scrolls sideways")
    return faults + (page.evaluate(SMALL_TARGETS) if page.viewport_size == PHONE else [])


@pytest.mark.parametrize(
    "look",
    [
        {"color_scheme": "dark", "viewport": PHONE, "locale": "es"},
        {"color_scheme": "light", "viewport": DESKTOP, "locale": "en"},
    ],
    ids=["dark phone in Spanish", "light desktop in English"],
)
def test_every_page_and_dialog_is_accessible(visit, table, dice, look):
    found = [
        f"{name}: {fault}"
        for name, page in tour(visit, Evening(table, dice), **look)
        for fault in faults_of(page)
    ]
    assert not found, "\n".join(found)


def test_the_apis_page_is_accessible(visit, db):
    page = visit(None, reverse("api:openapi-view"))
    expect(page.get_by_text("Your campaigns")).to_be_visible()
    assert faults_of(page) == []


def test_the_check_notices_a_fault(visit, db):
    page = visit(None, reverse("login"), viewport=PHONE)
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [fault.split(":")[0] for fault in faults_of(page)] == ["button-name", "small"]


def test_a_roll_is_made_by_keyboard_and_focus_stays_through_the_swaps(visit, table, dice):
    table.narrative_character()
    page = visit(table.player)
    dice.always_show(7)
    page.get_by_label("Dexterity 4").focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".roll-form__pool")).to_contain_text("Wits 2 = 2 dice")
    expect(page.get_by_role("radio", name="Wits 2")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_have_text("Maite: Done well, 2 successes.")
    expect(page.get_by_role("radio", name="Wits 2")).to_be_focused()
