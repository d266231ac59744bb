from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access import listed_entry, require_gm
from campaigns.errors import Conflict, Refused
from campaigns.models import EntryKind, LogEntry, Membership, Ruleset, Visibility
from campaigns.services.log import next_roll_number, post_notice, stamp_entry
from campaigns.services.writing import update, writing
from rolls.log_data import Revealed, RollData
from rolls.services.narrative import apply_karma

REVEALABLE = (EntryKind.ROLL, EntryKind.CALL)


def is_revealable(entry: LogEntry) -> bool:
    return entry.kind in REVEALABLE and not entry.is_public


def reveal_roll(*, member: Membership, entry_id: int) -> LogEntry:
    """Make a hidden roll public, or a hidden call with all its answers, and say so in the log."""
    with writing(member):
        require_gm(member)
        entry = listed_entry(member, entry_id)
        if entry.kind not in REVEALABLE:
            raise Refused(_("Only a roll or a call can be revealed."))
        if not is_revealable(entry):
            raise Conflict(_("Everyone can already see that."))
        _make_public(member, entry)
        notice = Revealed(number=entry.number, name=entry.speaker, label=entry.text)
        post_notice(member=member, notice=notice, parent=entry)
        if entry.parent:
            stamp_entry(member.campaign, entry.parent)
        return entry


def _make_public(member: Membership, entry: LogEntry) -> None:
    campaign = member.campaign
    if entry.kind == EntryKind.ROLL:
        facts = {"revealed_from": entry.visibility, "other_hidden_rolls": _others_hidden(entry)}
        update(entry, data=RollData.of(entry).changed(**facts))
    stamp_entry(
        campaign,
        entry,
        outer=True,
        visibility=Visibility.PUBLIC,
        revealed_at=timezone.now(),
        number=next_roll_number(campaign) if entry.kind == EntryKind.ROLL else None,
    )
    if not entry.voided_at:
        for roll in entry.rolls.filter(ruleset=Ruleset.NARRATIVE):
            apply_karma(member, roll)
    hidden = entry.children.filter(kind__in=REVEALABLE).exclude(visibility=Visibility.PUBLIC)
    for child in hidden.order_by("pk"):
        _make_public(member, child)


def _others_hidden(entry: LogEntry) -> int:
    """The roller's other hidden rolls between their public ones, voided or revealed ones too.

    It shows the table whether the dice were thrown until they suited.
    """
    thrown_in = entry.replaces_id or entry.pk
    throws = entry.author.entries.filter(kind=EntryKind.ROLL, replaces=None)
    in_the_open = Q(visibility=Visibility.PUBLIC, revealed_at=None)
    # A card that only deals Damage is no roll of its author's.
    public = throws.filter(in_the_open).exclude(data__has_key="deals_damage").order_by("pk")
    hidden = throws.exclude(in_the_open).exclude(pk=thrown_in)
    if previous := public.filter(pk__lt=thrown_in).last():
        hidden = hidden.filter(pk__gt=previous.pk)
    if following := public.filter(pk__gt=thrown_in).first():
        hidden = hidden.filter(pk__lt=following.pk)
    return hidden.count()
