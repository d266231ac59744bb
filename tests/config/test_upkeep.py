import subprocess
import sys
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from campaigns.models import RateCount, Receipt
from campaigns.services.tokens import create_token
from config.storage import upkeep
from tests.config.installation import ROOT, Player, eventually

IMPORTING = """
import django; django.setup()
from config.storage import locks
with locks.importing():
    print("importing", flush=True)
    input()
"""
TIDY = "from config.storage import upkeep; upkeep.erase_unfinished_campaigns()"


def test_a_hidden_campaign_is_erased_at_the_next_start_unless_an_import_is_alive(destino):
    seats = destino.seed()
    server = destino.serve()
    Player(server.url, seats["player"]).rolls("half erased")
    server.kill()
    destino.query("UPDATE campaigns_campaign SET is_whole = FALSE")

    env = destino.env | {"DJANGO_SETTINGS_MODULE": "config.settings"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", IMPORTING], cwd=ROOT, env=env, **pipes) as other:
        assert other.stdout.readline() == b"importing\n"
        destino.run("shell", "--command", TIDY)
        assert destino.labels() == ["half erased"]
        other.kill()

    destino.serve()
    eventually(lambda: not destino.query("SELECT id FROM campaigns_campaign"))
    assert destino.labels() == []


def prune_after(monkeypatch, days):
    later = timezone.now() + timedelta(days=days)
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: later)
        patch.setattr(upkeep, "DELETE_BATCH", 2)
        upkeep.prune_expired()


def test_what_has_expired_is_pruned_and_an_api_key_never_expires(table, dice, client, monkeypatch):
    def roll_by_api():
        return client.post(
            f"/api/v1/campaigns/{table.campaign.pk}/rolls",
            {"command": "1@6", "ruleset": "narrative"},
            content_type="application/json",
            headers={"Authorization": f"Bearer {token}", "Idempotency-Key": "bot"},
        ).json()["id"]

    dice.always_show(7)
    token = create_token(user=table.player.user, name="bot")
    first = roll_by_api()
    table.player.rolls(dice=1, key="page")
    assert RateCount.objects.exists()

    prune_after(monkeypatch, days=29)
    assert (Receipt.objects.count(), Session.objects.count()) == (2, 4)
    assert not RateCount.objects.exists()
    prune_after(monkeypatch, days=366)
    assert [receipt.key for receipt in Receipt.objects.all()] == ["bot"]
    assert not Session.objects.exists()
    assert roll_by_api() == first


def test_an_undated_receipt_is_kept_if_it_could_be_the_apis(table, dice, monkeypatch):
    dice.always_show(7)
    member, entry = table.player.member, table.player.rolls(dice=1)
    Receipt.objects.create(member=member, key="either", entry=entry)
    Receipt.objects.create(member=member, key="a page's")
    migration = import_module("campaigns.migrations.0002_receipt_expiry")
    migration.date_the_receipts_of_pages(apps, SimpleNamespace(connection=connection))
    prune_after(monkeypatch, days=31)
    assert [receipt.key for receipt in Receipt.objects.all()] == ["either"]
