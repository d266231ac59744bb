import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from characters.models import Character


def demo(*flags):
    printed = StringIO()
    call_command("demo", *flags, stdout=printed)
    return printed.getvalue()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("face", [1, 10])
def test_each_run_adds_a_campaign_that_its_users_can_open(dice, face):
    dice.always_show(face)
    first, second = json.loads(demo("--json")), json.loads(demo("--json", "--language", "es"))
    assert first["campaign"] != second["campaign"]
    assert first["table"] == f"/c/{first['campaign']}/"
    assert [user["role"] for user in first["users"]] == ["gm", "player", "player"]
    assert len({user["password"] for user in first["users"] + second["users"]}) == 6
    rulesets = Character.objects.filter(campaign=first["campaign"]).values_list("ruleset")
    assert set(rulesets) == {("narrative",), ("carnevale",)}
    for user in first["users"]:
        client = Client()
        client.post("/accounts/login/", {key: user[key] for key in ("username", "password")})
        assert "slips past the watch" in client.get(first["table"]).text
        bearer = {"Authorization": f"Bearer {user['token']}"}
        log = Client().get(f"/api/v1/campaigns/{first['campaign']}/log", headers=bearer)
        assert log.json()["entries"]


@pytest.mark.django_db(transaction=True)
def test_the_plain_output_gives_a_name_and_password_that_work():
    _role, name, password = demo().splitlines()[-1].split()
    assert Client().login(username=name, password=password)
