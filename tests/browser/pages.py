"""Parts of pages, and steps on them, that several browser tests share."""

from playwright.sync_api import expect

from tests.cast import PASSWORD


def roll_button(page):
    return page.locator("#roll-form").get_by_role("button", name="Roll", exact=True)


def cards(page):
    return page.locator("main .card").filter(visible=True)


def labels(page):
    return page.locator("main .card__label").filter(visible=True)


def flowing(page):
    expect(page.locator("#live[data-flowing]")).to_be_attached()
    return page


def introduce(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
