"""The log as a spreadsheet and as a chronicle, oldest first, one batch of entries at a time."""

from collections.abc import Generator, Iterator
from datetime import date

from django.db.models import Max, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from campaigns.models import EntryKind, LogEntry, Membership, Ruleset
from campaigns.pacing import paced
from campaigns.spreadsheet import BYTE_ORDER_MARK, csv_text
from campaigns.visibility import Sight
from rolls.forms.log_filter import outcome_choices
from rolls.log.cards import Card, cards_for
from rolls.log.markup import as_markdown
from rolls.log.plain_text import QUOTE_MARK, entry_lines
from rolls.log.prefetch import with_people
from rolls.models import Roll
from rolls.presenters.carnevale_section import count_text
from rolls.services.posts import POST_KINDS

BATCH = 200


def card_batches(member: Membership, entries: QuerySet[LogEntry]) -> Iterator[Iterator[Card]]:
    """Up to the entry that was newest at the start, however long the table keeps rolling."""
    newest = entries.aggregate(newest=Max("pk"))["newest"] or 0
    entries = with_people(entries.filter(pk__lte=newest)).order_by("pk")
    last = 0
    while batch := list(entries.filter(pk__gt=last)[:BATCH]):
        last = batch[-1].pk
        yield paced(cards_for(member, batch))


def as_csv(
    member: Membership, entries: QuerySet[LogEntry], separator: str
) -> Generator[str, None, None]:
    headings = [
        *(_("Time (UTC)"), _("Number"), _("Kind"), _("Player"), _("Character"), _("Visibility")),
        *(_("Text"), _("Rule set"), _("Dice"), _("Outcome"), _("Marks"), _("Details")),
    ]
    yield BYTE_ORDER_MARK + csv_text([headings], separator)
    outcomes = dict(choice for ruleset in Ruleset for choice in outcome_choices(ruleset))
    for cards in card_batches(member, entries):
        yield csv_text((_row(card, outcomes) for card in cards), separator)


def _row(card: Card, outcomes: dict[str, str]) -> list[str | int | None]:
    entry = card.entry
    rolls = list(entry.rolls.all()) if card.sight is Sight.FULL else []
    marks = {
        _("voided"): entry.voided_at,
        _("revealed"): entry.revealed_at,
        _("imported"): entry.is_imported,
        _("entered by hand"): any(roll.by_hand for roll in rolls),
    }
    is_words = entry.kind in POST_KINDS and not entry.voided_at
    return [
        entry.created_at.strftime("%Y-%m-%d %H:%M:%S"),
        entry.number,
        entry.get_kind_display(),
        str(entry.author),
        entry.speaker,
        entry.get_visibility_display(),
        entry.text if card.sight.shows_label else "",
        str(rolls[0].get_ruleset_display()) if rolls else "",
        " ".join(map(_dice, rolls)),
        " | ".join(outcomes.get(f"{roll.ruleset}-{roll.outcome}", "") for roll in rolls),
        ", ".join(mark for mark, applies in marks.items() if applies),
        "" if is_words else "\n".join(entry_lines(card)[1:]),
    ]


def _dice(roll: Roll) -> str:
    """In brackets, since Excel would take "3 4 10" for a date."""
    counted = roll.counted()
    parts = (", ".join(map(str, roll.faces)), count_text(*counted) if counted else "")
    return f"[{' '.join(filter(None, parts))}]"


def as_chronicle(member: Membership, entries: QuerySet[LogEntry]) -> Generator[str, None, None]:
    yield f"# {as_markdown(member.campaign.name)}\n\n{_('Times are in UTC.')}\n\n"
    day: date | None = None
    for cards in card_batches(member, entries):
        passages = []
        for card in cards:
            if card.entry.created_at.date() != day:
                day = card.entry.created_at.date()
                passages.append(f"## {date_format(day, 'DATE_FORMAT')}")
            passages.append(_passage(card))
        yield "".join(f"{passage}\n\n" for passage in passages)


def _passage(card: Card) -> str:
    """People's words are always quoted, so that none can pass for a roll."""
    entry = card.entry
    heading, *body = entry_lines(card)
    if card.sight is Sight.FULL and not entry.voided_at:
        if entry.kind == EntryKind.SCENE:
            return f"### {as_markdown(' '.join(entry.text.split()))}"
        if entry.kind == EntryKind.NOTICE:
            return f"*{as_markdown(' '.join(body))}*"
    title = f"**{as_markdown(heading)}**"
    lines = [f"{entry.created_at:%H:%M} · " + (f"~~{title}~~" if entry.voided_at else title)]
    for line in body:
        words = line.removeprefix(QUOTE_MARK)
        lines.append(f"- {as_markdown(line)}" if words == line else f"> {as_markdown(words)}  ")
    return "\n".join(lines)
