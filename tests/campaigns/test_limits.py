import time
from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext

from campaigns import limits
from campaigns.errors import TooFast
from campaigns.models import LogEntry, RateCount, User
from tests.cast import PASSWORD
from tests.races import race

THRICE = limits.Rate("thrice", 3, 60)


@pytest.fixture
def lower(monkeypatch):
    def lower_to(name, uses):
        monkeypatch.setattr(limits, name, replace(getattr(limits, name), uses=uses))

    return lower_to


def sign_in(name, password="wrong", path="/accounts/login/", **meta):
    return Client().post(path, {"username": name, "password": password}, **meta)


def test_a_limit_says_when_to_come_back_and_then_starts_afresh(db, monkeypatch):
    for start in (1000, 1060):
        monkeypatch.setattr(time, "time", lambda start=start: start)
        for _ in range(3):
            limits.count(THRICE, "ana")
        monkeypatch.setattr(time, "time", lambda start=start: start + 45)
        with pytest.raises(TooFast, match="in 15 seconds"):
            limits.count(THRICE, "ana")
        limits.count(THRICE, "bea")


def test_requests_at_once_get_no_more_than_the_limit(transactional_db):
    assert race(8, lambda: limits.count(THRICE, "ana")).count(None) == 3


def test_the_operator_can_lift_the_limits(db, settings):
    settings.RATE_LIMITS = False
    for _ in range(4):
        limits.count(THRICE, "ana")
    assert not RateCount.objects.exists()


def test_rolling_too_fast_gets_429_and_stops_nobody_else(table, dice, lower):
    lower("ACTIONS", 2)
    dice.always_show(7)
    for key in "ab":
        table.player.post("roll_narrative", dice=1, key=key)
    reply = table.player.post("roll_narrative", dice=1, key="c")
    assert (reply.status_code, LogEntry.objects.count()) == (429, 2)
    assert 0 < int(reply["Retry-After"]) <= 60
    assert table.player.post("roll_narrative", dice=1, key="a").status_code == 204
    assert table.rival.rolls(dice=1).number == 3


def test_the_limit_costs_a_roll_one_statement_and_no_commit(transactional_db, table, dice):
    dice.always_show(7)
    with CaptureQueriesContext(connection) as queries:
        table.player.post("roll_narrative", dice=1)
    statements = [query["sql"] for query in queries]
    (counting,) = [i for i, sql in enumerate(statements) if "ratecount" in sql]
    (begin,) = [i for i, sql in enumerate(statements) if sql.startswith("BEGIN")]
    assert begin < counting < statements.index("COMMIT")


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_guessing_a_password_is_stopped_in_any_spelling_and_behind_any_header(table, path):
    for attempt in range(limits.PASSWORD_TRIES.uses):
        assert (
            sign_in("pau", path=path, HTTP_X_FORWARDED_FOR=f"10.0.0.{attempt}").status_code == 200
        )
    reply = sign_in("PAU", PASSWORD, path)
    assert (reply.status_code, "Try again in" in reply.text) == (429, True)
    assert int(reply["Retry-After"]) > 0
    assert sign_in("pau", PASSWORD, REMOTE_ADDR="192.0.2.7").status_code == 302


def test_one_persons_failed_sign_ins_do_not_lock_out_their_club(table, lower):
    lower("UNKNOWN_NAMES", 5)
    for attempt in range(12):
        last_tries = [sign_in("pau"), sign_in(f"nobody {attempt}")]
    assert [reply.status_code for reply in last_tries] == [429, 429]
    assert 'value="pau"' in last_tries[0].text
    assert sign_in("rita", PASSWORD).status_code == 302


def test_signing_in_clears_ones_own_count_and_those_that_have_run_out(table):
    RateCount.objects.create(id="old", uses=1, ends_at=1)
    sign_in("rita")
    sign_in("pau")
    sign_in("pau", PASSWORD)
    assert RateCount.objects.get().id == limits.PASSWORD_TRIES.key(("127.0.0.1", "rita"))


def test_guessing_the_password_from_a_signed_in_browser_is_stopped_too(table, lower):
    lower("PASSWORD_TRIES", 1)
    post = table.player.client.post
    assert post("/accounts/", {"password": "wrong"}).status_code == 422
    assert post("/accounts/delete/", {"password": PASSWORD}).status_code == 429


def test_a_club_behind_one_address_can_sign_up_but_a_flood_cannot(db):
    replies = [
        Client().post("/accounts/signup/", {"username": f"Member {n}", "password": PASSWORD})
        for n in range(limits.SIGN_UPS.uses + 1)
    ]
    assert (replies[-1].status_code, replies[-1].has_header("Retry-After")) == (429, True)
    assert f'value="Member {limits.SIGN_UPS.uses}"' in replies[-1].text
    assert "Try again in" in replies[-1].text
    assert User.objects.count() == limits.SIGN_UPS.uses >= limits.MEMBERS_PER_CAMPAIGN


@pytest.mark.parametrize(
    ("given", "counted_as"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
    ],
)
def test_an_address_is_counted_as_its_subscriber(given, counted_as):
    assert limits.address_of(RequestFactory().get("/", REMOTE_ADDR=given)) == counted_as
