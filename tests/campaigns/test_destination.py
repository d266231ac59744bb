import re
from html import unescape

import pytest

from campaigns.services.invitations import create_invitation
from tests.cast import PASSWORD

NEWCOMER = {"username": "nadia", "password": PASSWORD}


@pytest.fixture
def link(table):
    return create_invitation(member=table.gm.member).get_absolute_url()


def link_to(page, words):
    return unescape(re.search(rf'<a [^>]*href="([^"]*)"[^>]*>{words}</a>', page.text)[1])


def form_of(page):
    return unescape(re.search(r'action="(/accounts/(?:login|signup)/[^"]*)"', page.text)[1])


def test_an_invitation_outlasts_going_to_and_fro_and_a_mistake(table, link, client):
    sign_in = client.get("/accounts/login/", {"next": link})
    sign_up = client.get(link_to(sign_in, "I am new here"))
    refused = client.post(form_of(sign_up), NEWCOMER | {"password": "short"})
    sign_in = client.get(link_to(refused, "I have an account"))
    refused = client.post(form_of(sign_in), NEWCOMER)
    sign_up = client.get(link_to(refused, "I am new here"))
    assert client.post(form_of(sign_up), NEWCOMER).url == link
    assert client.get(form_of(sign_up)).url == link


def test_the_menus_sign_in_link_leads_back_to_the_page_it_is_on(table, link, client):
    sign_in = client.get(link_to(client.get(link), "Sign in"))
    assert link_to(sign_in, "Sign in") == form_of(sign_in)
    assert client.post(form_of(sign_in), {"username": "otto", "password": PASSWORD}).url == link


def test_a_sign_in_address_too_long_to_read_is_refused_plainly(db, client, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 2
    assert client.get("/accounts/login/?a=1&b=2&c=3").status_code == 400


def test_where_accounts_are_by_invitation_a_newcomer_is_led_back_to_theirs(link, client, settings):
    settings.SIGNUP = "invite"
    sign_in = client.get("/accounts/login/", {"next": link})
    assert client.get(link_to(sign_in, "I am new here")).url == link
    assert "I am new here" not in client.get("/accounts/login/", {"next": "/odds/"}).text


@pytest.mark.parametrize("address", ["https://example.invalid/", "//example.invalid", "//[", "x"])
def test_signing_up_leads_nowhere_off_the_site(db, client, address):
    assert client.post("/accounts/signup/", NEWCOMER | {"next": address}).url == "/c/new/"


def test_changing_account_on_an_invitation_comes_back_to_it(table, link):
    assert f'name="next" value="{link}">Use another' in table.outsider.client.get(link).text
    assert table.outsider.client.post("/accounts/logout/", {"next": link}).url == link
