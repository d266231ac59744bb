"""Log entries as one member sees them, ready for a template."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.log_data import Notice
from campaigns.models import EntryKind, LogEntry, Membership
from campaigns.visibility import Sight, sight
from rolls.log.prefetch import load_details, with_people
from rolls.log_data import RollData, notice_of
from rolls.models.roll import narrative_roll
from rolls.presenters.remarks import roll_remarks
from rolls.presenters.repeat import Repeat, repeat_of
from rolls.services.carnevale import may_repeat_carnevale
from rolls.services.damage import may_deal_damage
from rolls.services.narrative import may_repeat_narrative
from rolls.services.posts import may_describe_flourish

PAGE_SIZE = 30


@dataclass(frozen=True, slots=True)
class Card:
    """Everything that a card's HTML depends on, so members with equal cards share one rendering."""

    entry: LogEntry
    sight: Sight
    is_mine: bool
    has_menu: bool = True
    may_repeat: bool = False
    may_deal_damage: bool = False
    may_describe_flourish: bool = False
    sees_hidden_answers: bool = False
    """Set only on a call, since a former GM still sees their own call but not its answers."""

    @property
    def data(self) -> RollData | Notice:
        entry = self.entry
        return notice_of(entry) if entry.kind == EntryKind.NOTICE else RollData.of(entry)

    @property
    def repeat(self) -> Repeat | None:
        return repeat_of(self.entry) if self.may_repeat else None

    @property
    def remarks(self) -> list[str]:
        return list(roll_remarks(self.entry))

    @property
    def template_name(self) -> str:
        if self.sight is not Sight.FULL:
            return "cards/hidden.html"
        if self.entry.kind != EntryKind.ROLL:
            return f"cards/{self.entry.kind}.html"
        return "cards/narrative.html" if narrative_roll(self.entry) else "cards/carnevale.html"

    def html(self, pieces: dict[object, str] | None = None) -> SafeString:
        """Renderings that are given the same `pieces` share their `{% same_for_all %}` parts."""
        context = {"card": self, "entry": self.entry, "pieces": pieces}
        return render_to_string(self.template_name, context)


@dataclass(frozen=True, slots=True)
class LogPage:
    cards: list[Card]
    older_than: int | None


def card_for(member: Membership, entry: LogEntry) -> Card:
    is_open = not member.campaign.archived_at
    may_repeat = may_repeat_narrative if narrative_roll(entry) else may_repeat_carnevale
    return Card(
        entry,
        sight(member, entry),
        is_mine=entry.author_id == member.pk,
        may_repeat=is_open and may_repeat(member, entry),
        may_deal_damage=is_open and not narrative_roll(entry) and may_deal_damage(member, entry),
        may_describe_flourish=is_open and may_describe_flourish(member, entry),
        sees_hidden_answers=entry.kind == EntryKind.CALL and member.is_gm,
    )


def cards_for(member: Membership, entries: Sequence[LogEntry]) -> list[Card]:
    load_details(entries)
    return [card_for(member, entry) for entry in entries]


def log_page(member: Membership, entries: QuerySet[LogEntry], before: int | None = None) -> LogPage:
    """The newest of `entries`, which have been through the visibility filter."""
    if before:
        entries = entries.filter(pk__lt=before)
    found = list(with_people(entries).order_by("-pk")[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    return LogPage(cards_for(member, shown), shown[-1].pk if len(found) > PAGE_SIZE else None)
