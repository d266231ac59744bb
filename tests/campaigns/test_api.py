"""Tokens, and who gets in with one."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import ApiToken, Membership, User
from campaigns.services.tokens import MAX_TOKENS, create_token
from tests.api import Bot
from tests.cast import text_of

PATHS = ["", "log", "characters", "characters/1", "karma"]


def status_with(client, secret):
    return client.get(
        "/api/v1/campaigns", headers={"Authorization": f"Bearer {secret}"}
    ).status_code


def test_a_token_is_shown_once_stored_hashed_and_works_until_revoked(table, client):
    browser = table.player.client
    made = browser.post(reverse("new_token"), {"name": "<b>Dice bot"})
    secret = re.search(r"destino_[\w-]+", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    account = browser.get(reverse("account")).text
    assert "&lt;b&gt;Dice bot" in account
    assert secret not in account
    assert secret not in str(ApiToken.objects.values().get())
    assert status_with(client, secret) == 200

    revoke = reverse("revoke_token", args=[ApiToken.objects.get().pk])
    table.rival.client.post(revoke)
    assert status_with(client, secret) == 200
    browser.post(revoke)
    assert status_with(client, secret) == 401


def test_a_token_needs_a_name_and_room(table):
    browser = table.player.client
    assert browser.post(reverse("new_token"), {"name": " "}).status_code == 422
    for _ in range(MAX_TOKENS):
        create_token(user=table.player.user, name="bot")
    refused = browser.post(reverse("new_token"), {"name": "one more"})
    assert "Revoke one first" in text_of(refused.text)
    assert 'value="one more"' in refused.text


@pytest.mark.parametrize("secret", ["", "nonsense", "ñ" * 5000])
def test_a_wrong_token_is_refused(db, client, secret):
    assert status_with(client, secret) == 401


def test_a_disabled_account_has_no_way_in(table):
    bot = Bot(table.player)
    User.objects.update(is_active=False)
    assert bot.get("").status_code == 401


@pytest.mark.parametrize("path", PATHS)
def test_a_session_is_no_token_and_an_outsider_finds_nothing(table, path):
    outsider = Bot(table.outsider)
    refused = table.gm.client.get((outsider.root + path).rstrip("/"))
    assert (refused.status_code, refused["WWW-Authenticate"]) == (401, "Bearer")
    assert outsider.get(path).status_code == 404


def test_a_removed_members_token_stops_opening_that_campaign(table, dice):
    bot = Bot(table.player)
    Membership.objects.filter(user=table.player.user).update(left_at=timezone.now())
    assert bot.post("rolls", {"command": "1", "ruleset": "narrative"}).status_code == 404
    assert bot.client.get("/api/v1/campaigns").json() == {"campaigns": []}


def test_a_campaign_is_read_with_its_rules_and_members(table):
    bot = Bot(table.player)
    campaign = bot.reads("")
    assert [(each["name"], each["role"]) for each in campaign.pop("members")] == [
        ("gema", "gm"),
        ("pau", "player"),
        ("rita", "player"),
    ]
    assert campaign["house_rules"] == {"opposed": "aces", "must_exceed": False, "karma": "one"}
    assert bot.client.get("/api/v1/campaigns").json() == {"campaigns": [campaign]}
