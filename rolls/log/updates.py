"""What has changed since a cursor, as events. Delivery, reconnection and polling all use this."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import translation

from campaigns.access import seats_at
from campaigns.live.events import RELOAD, Batch, Reader, update_event
from campaigns.models import Campaign, LogEntry, Membership
from campaigns.prepared import prepared
from campaigns.visibility import last_seen_change
from rolls.log.cards import Card, card_for
from rolls.log.prefetch import load_live_details, with_people
from rolls.log.sidebar import Sidebar

FAR_BEHIND = 200
"""With more changed entries than this, reloading the page is the quicker way to catch up."""


@prepared
def _changed(campaign_id: int, cursor: int) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.filter(campaign=campaign_id, revision__gt=cursor)
    return with_people(entries).order_by("revision")[: FAR_BEHIND + 1]


class Changes:
    """Fetched once for all readers. The campaign, and so its revision, was read first."""

    def __init__(self, campaign: Campaign, cursor: int) -> None:
        self.campaign = campaign
        self.cursor = cursor
        self.sidebar = Sidebar(campaign, cursor)
        self.entries = sorted(_changed(campaign.pk, cursor), key=lambda entry: entry.pk)
        for entry in self.entries:
            entry.campaign = campaign
        self._rendered: dict[tuple[Card, str], str] = {}
        self._pieces: defaultdict[str, dict[object, str]] = defaultdict(dict)
        load_live_details(self.entries)

    def event_for(self, member: Membership, language: str) -> bytes:
        if member.revision > self.cursor or len(self.entries) > FAR_BEHIND:
            return RELOAD
        with translation.override(language):
            html = "".join([*self._cards(member, language), *self._sidebar(member)])
        return update_event(self.campaign.revision, html) if html else b""

    def _cards(self, member: Membership, language: str) -> Iterator[str]:
        for entry in self.entries:
            # A change newer than the revision that we read belongs to the next batch.
            if self.cursor < last_seen_change(member, entry) <= self.campaign.revision:
                card = card_for(member, entry)
                if (card, language) not in self._rendered:
                    self._rendered[card, language] = card.html(self._pieces[language])
                yield self._rendered[card, language]

    def _sidebar(self, member: Membership) -> Iterator[str]:
        if self.campaign.beside_revision <= self.cursor:
            return
        viewer = {"member": member, "campaign": self.campaign}
        roster_changed = self.sidebar.roster_changed(member)
        if roster_changed:
            yield render_to_string("rolls/table/roster.html", viewer | self.sidebar.roster(member))
        # A prompt follows its character's owner and shows their points.
        if roster_changed or self.sidebar.pinned_changed(member):
            yield render_to_string("rolls/table/pinned.html", viewer | self.sidebar.pinned(member))


def render_updates(campaign_id: int, cursor: int, readers: Collection[Reader]) -> Batch:
    members = {member.pk: member for member in seats_at(campaign_id)}
    campaign = next((member.campaign for member in members.values()), None)
    if campaign is None or cursor > campaign.revision:
        return Batch(cursor, dict.fromkeys(readers, RELOAD))
    events = {reader: RELOAD for reader in readers if reader.member_id not in members}
    if cursor < campaign.revision:
        changes = Changes(campaign, cursor)
        for reader in set(readers) - events.keys():
            events[reader] = changes.event_for(members[reader.member_id], reader.language)
    return Batch(campaign.revision, events)
