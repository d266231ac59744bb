"""What a person sees of each of their campaigns before opening it."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count

from campaigns.access import seats
from campaigns.models import LogEntry, Membership, User
from campaigns.visibility import listed_entries


@dataclass(frozen=True, slots=True)
class Overview:
    member: Membership
    headcount: int
    latest: LogEntry | None

    @property
    def active_at(self) -> datetime:
        return self.latest.created_at if self.latest else self.member.joined_at

    @property
    def has_news(self) -> bool:
        if self.latest is None or self.latest.author_id == self.member.pk:
            return False
        return self.latest.pk > self.member.read_up_to


def overviews_for(user: User) -> list[Overview]:
    """The most lately active first. A secret roll is not activity to someone who cannot see it."""
    members = list(seats().filter(user=user))
    everyone = Membership.objects.present().filter(campaign__in=[m.campaign_id for m in members])
    headcounts = dict(everyone.order_by().values_list("campaign").annotate(Count("pk")))
    overviews = [
        Overview(
            member,
            headcounts.get(member.campaign_id, 0),
            listed_entries(member).select_related("author").order_by("pk").last(),
        )
        for member in members
    ]
    return sorted(overviews, key=lambda overview: overview.active_at, reverse=True)
