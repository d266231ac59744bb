"""A server's clock can be set back, by hand or when a laptop finds the network."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import limits
from campaigns.errors import TooFast
from campaigns.live.presence import note_present, who_is_present
from campaigns.models import ApiToken, Membership
from campaigns.services.tokens import create_token, use_token

ONCE = limits.Rate("once", 1, 60)


def test_a_rate_limit_does_not_last_longer_and_still_works(db, monkeypatch):
    for now in (10_000, 10_000 - 3600):
        monkeypatch.setattr(time, "time", lambda now=now: now)
        limits.count(ONCE, "ana")
        with pytest.raises(TooFast, match="in 60 seconds"):
            limits.count(ONCE, "ana")


def test_a_clock_that_is_a_second_behind_lifts_no_limit(db, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 10_000)
    limits.count(ONCE, "ana")
    monkeypatch.setattr(time, "time", lambda: 9_999)
    with pytest.raises(TooFast):
        limits.count(ONCE, "ana")


def test_only_those_who_are_still_at_the_table_stay_present(table):
    Membership.objects.update(seen_at=timezone.now() + timedelta(hours=1))
    note_present([table.gm.member.pk])
    assert who_is_present([table.campaign.pk]) == {table.campaign.pk: {table.gm.member.pk}}


def test_a_tokens_last_use_does_not_stay_in_the_future(table):
    secret = create_token(user=table.gm.user, name="A bot")
    ApiToken.objects.update(last_used_at=timezone.now() + timedelta(days=1))
    use_token(secret=secret)
    assert ApiToken.objects.get().last_used_at <= timezone.now()
