"""An error is never a dead end, and one that passes keeps what was typed."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import DatabaseError, OperationalError, connection
from django.test import Client

from campaigns import limits
from campaigns.models import Campaign, RateCount
from tests.cast import PASSWORD

BROWSER = {"Accept": "text/html", "Host": "localhost", "Origin": "http://localhost"}
TYPED = {"name": "Año", "description": 'The "Bell" <b>\n& more', "uses_narrative": "on"}


def kept(reply):
    form = reply.text.partition("<main")[2]
    inputs = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', form)
    return {name: unescape(value) for name, value in inputs}


def sent_again(client, reply):
    assert client.post("/c/new/", kept(reply), headers=BROWSER).status_code == 302
    return Campaign.objects.filter(name="Año", description=TYPED["description"]).count()


def test_a_form_outlives_a_rate_limit(table):
    rate, client = limits.NEW_SEATS, table.gm.client
    for _ in range(rate.uses):
        limits.count(rate, table.gm.user.pk)
    reply = client.post("/c/new/", TYPED, headers=BROWSER)
    assert (reply.status_code, "Try again in" in reply.text) == (429, True)
    RateCount.objects.all().delete()
    assert sent_again(client, reply) == 1


def test_a_form_outlives_its_sign_in(table, client):
    reply = client.post("/c/new/", TYPED, headers=BROWSER)
    assert (reply.status_code, "Sign in from another tab" in reply.text) == (401, True)
    client.force_login(table.gm.user)
    assert sent_again(client, reply) == 1


def test_a_program_is_still_sent_to_sign_in(db, client):
    assert client.post("/c/new/", TYPED)["Location"] == "/accounts/login/?next=/c/new/"


def test_a_form_outlives_its_token_unless_another_site_sent_it(table):
    client = Client(enforce_csrf_checks=True)
    client.force_login(table.gm.user)
    for origin in ("http://elsewhere.example", "null"):
        forged = client.post("/c/new/", TYPED, headers=BROWSER | {"Origin": origin})
        assert (forged.status_code, kept(forged)) == (403, {})
    reply = client.post("/c/new/", TYPED, headers=BROWSER)
    assert reply.status_code == 403
    assert sent_again(client, reply) == 1


def test_a_password_is_not_kept_and_a_file_is_asked_for_again(db, client):
    reply = client.post("/accounts/", {"password": PASSWORD}, headers=BROWSER)
    assert (reply.status_code, PASSWORD in reply.text) == (401, False)
    upload = {"file": SimpleUploadedFile("bell.json", b"{}")}
    assert "Choose “bell.json” again" in client.post("/import/", upload, headers=BROWSER).text
    upload = {"file": [SimpleUploadedFile(name, b"<") for name in ("a.cat", "b.gst")]}
    assert "Choose “b.gst” again" in client.post("/c/1/import/", upload, headers=BROWSER).text


def test_htmx_is_told_in_a_sentence_and_its_page_stays(table, client):
    for address in (table.gm.url("say"), "/accounts/"):
        reply = client.post(address, {"text": "Hello"}, headers={"HX-Request": "true"})
        assert (reply.status_code, reply.has_header("HX-Refresh")) == (401, False)
        assert reply.text.startswith("You have been signed out.")


def test_a_visit_to_an_address_that_only_takes_forms_gets_a_page(table):
    for address in (table.gm.url("say"), "/accounts/logout/"):
        reply = table.gm.client.get(address)
        assert (reply.status_code, "POST" in reply["Allow"]) == (405, True)
        assert "It has no page to show." in reply.text
    assert table.gm.client.get("/api/v1/odds").json() == {"detail": "This address takes only POST."}


def test_an_error_page_has_the_visitors_own_menu(table, client):
    for address in ("/nowhere", table.player.url("gm_panel"), table.player.url("say")):
        assert "Sign out" in table.player.client.get(address).text
    assert "Sign out" not in client.get("/nowhere").text
    assert 'name="language"' in client.get("/nowhere").text


@pytest.mark.parametrize(("failure", "status"), [(OperationalError, 503), (DatabaseError, 500)])
def test_an_error_page_needs_no_database(table, failure, status):
    def fail(*arguments):
        raise failure

    client = table.gm.client
    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        reply = client.post("/c/new/", TYPED, headers=BROWSER)
        assert client.get("/nowhere").status_code == 404
    assert (reply.status_code, "Back to my campaigns" in reply.text) == (status, True)
    assert ("name" in kept(reply)) is (status == 503)
