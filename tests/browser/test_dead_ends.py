"""What was typed or asked outlives a sign-in, a rate limit and a change of language."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaigns import limits
from campaigns.models import Campaign
from tests.browser.chromium import PHONE
from tests.cast import PASSWORD


def sign_in_by(page, link, name):
    with page.context.expect_page() as opened:
        link.click()
    tab = opened.value
    tab.locator("[name=username]").fill(name)
    tab.locator("[name=password]").fill(PASSWORD)
    tab.get_by_role("button", name="Sign in").click()
    expect(tab.get_by_text("The Drowned Bell")).to_be_visible()
    tab.close()


def test_a_page_of_typing_outlives_its_sign_in(table, visit):
    page = visit(table.player, "/c/new/", viewport=PHONE)
    page.locator("[name=name]").fill("Año nuevo")
    Session.objects.all().delete()
    page.locator("main form .button--primary").click()
    sign_in_by(page, page.locator("main").get_by_role("link", name="Sign in"), "pau")
    page.get_by_role("button", name="Send it again").click()
    expect(page.locator("#log")).to_be_attached()
    assert Campaign.objects.filter(name="Año nuevo").count() == 1


def test_an_htmx_form_outlives_its_sign_in(table, visit):
    page = visit(table.player, "/accounts/", viewport=PHONE)
    page.get_by_label("What will use the new token?").fill("Dice bot")
    Session.objects.all().delete()
    page.get_by_role("button", name="Make a token").click()
    sign_in_by(page, page.locator("#toasts").get_by_role("link", name="Sign in"), "pau")
    page.get_by_role("button", name="Make a token").click()
    expect(page.get_by_label("Copy your new token")).to_be_visible()
    assert table.player.user.api_tokens.get().name == "Dice bot"


def test_a_table_goes_to_sign_in_unless_something_is_typed(table, visit):
    page, idle = visit(table.player, viewport=PHONE), visit(table.rival)
    page.locator("#composer-text").fill("I draw my knife")
    Session.objects.all().delete()
    expect(idle.get_by_role("heading", name="Sign in")).to_be_visible(timeout=40_000)
    sign_in_by(page, page.locator("#toasts").get_by_role("link", name="Sign in"), "pau")
    expect(page.locator("#toasts")).to_be_empty()
    page.get_by_role("button", name="Post").click()
    expect(page.locator("#log")).to_contain_text("I draw my knife")


def test_a_message_outlives_a_rate_limit(table, visit):
    page = visit(table.player)
    for _ in range(limits.ACTIONS.uses):
        limits.count(limits.ACTIONS, table.player.user.pk)
    page.locator("#composer-text").fill("I draw my knife")
    page.locator("#composer-text").press("Enter")
    expect(page.locator("#toasts")).to_contain_text("Try again in")
    expect(page.locator("#composer-text")).to_have_value("I draw my knife")


@pytest.mark.parametrize(("route", "field"), [("odds", "dice"), ("characters", "q")])
def test_changing_language_keeps_a_question_asked_since_the_page_loaded(table, visit, route, field):
    table.narrative_character()
    page = visit(table.gm, "/odds/" if route == "odds" else table.gm.url(route))
    page.locator(f"main [name={field}]").first.fill("7")
    page.wait_for_url(f"**{field}=7**")
    page.locator(".site-header summary").click()
    page.get_by_role("button", name="Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.locator(f"main [name={field}]").first).to_have_value("7")
