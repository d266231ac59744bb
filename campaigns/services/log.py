"""Writing to the log. These are steps of an action: call them inside `writing`."""

from collections.abc import Iterable
from typing import Any

from campaigns.log_data import Notice, StoredData
from campaigns.models import Campaign, EntryKind, LogEntry, Membership, Visibility
from campaigns.models.log import versioned
from campaigns.services.writing import locked_campaign, update
from campaigns.text import fold


def post_entry(
    *,
    member: Membership,
    kind: EntryKind,
    text: str = "",
    speaker: str = "",
    visibility: str = Visibility.PUBLIC,
    parent: LogEntry | None = None,
    data: StoredData | None = None,
    keywords: Iterable[str] = (),
) -> LogEntry:
    """`keywords` are other words that should find the entry, such as the names of traits."""
    campaign = locked_campaign(member)
    is_numbered = kind == EntryKind.ROLL and visibility == Visibility.PUBLIC
    return LogEntry.objects.create(
        campaign=campaign,
        author=member,
        kind=kind,
        visibility=visibility,
        parent=parent,
        scene_id=campaign.scene_id,
        speaker=speaker,
        text=text,
        data=data.stored() if data else versioned(),
        search_text=fold(" ".join([speaker, text, *keywords])),
        number=next_roll_number(campaign) if is_numbered else None,
        revision=campaign.revision,
        outer_revision=campaign.revision,
    )


def post_notice(
    *,
    member: Membership,
    notice: Notice,
    parent: LogEntry | None = None,
    keywords: Iterable[str] = (),
) -> LogEntry:
    kind = EntryKind.NOTICE
    return post_entry(member=member, kind=kind, parent=parent, data=notice, keywords=keywords)


def next_roll_number(campaign: Campaign) -> int:
    update(campaign, rolls_numbered=campaign.rolls_numbered + 1)
    return campaign.rolls_numbered


def stamp_entry(campaign: Campaign, entry: LogEntry, *, outer: bool = False, **values: Any) -> None:
    """Store a change to a card. It is `outer` if it shows even where the result is hidden."""
    if outer:
        values["outer_revision"] = campaign.revision
    update(entry, revision=campaign.revision, **values)
