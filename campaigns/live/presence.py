"""Who has a table open. It is kept in the database, so that several servers agree."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import OperationalError
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Membership

NOTED_EVERY = timedelta(seconds=8)
# A hidden tab asks only every 20 seconds.
GONE_AFTER = timedelta(seconds=30)


def note_present(member_ids: Collection[int]) -> None:
    now = timezone.now()
    due = Membership.objects.filter(pk__in=member_ids).exclude(_seen_within(NOTED_EVERY, now))
    if due.exists():
        # On a full disk people can still read their table.
        with suppress(OperationalError):
            due.update(seen_at=now)


def who_is_present(campaign_ids: Collection[int]) -> defaultdict[int, set[int]]:
    recent = Membership.objects.present().filter(
        _seen_within(GONE_AFTER, timezone.now()), campaign__in=campaign_ids
    )
    present = defaultdict(set)
    for campaign_id, member_id in recent.values_list("campaign", "pk"):
        present[campaign_id].add(member_id)
    return present


def _seen_within(span: timedelta, now: datetime) -> Q:
    """A time well in the future was noted before the clock was set back, and does not count."""
    return Q(seen_at__range=(now - span, now + span))
