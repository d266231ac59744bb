"""A card as lines of plain text, for forum copies, link previews and exports."""

from collections.abc import Iterator
from html import unescape

from django.template.loader import render_to_string
from django.utils.html import strip_tags
from django.utils.translation import gettext as _

from campaigns.models import EntryKind, LogEntry
from campaigns.visibility import Sight
from rolls.log.cards import Card
from rolls.log_data import RollData, notice_of
from rolls.presenters.actions import Standing
from rolls.presenters.calls import CallCard
from rolls.presenters.carnevale_card import CarnevaleCard
from rolls.presenters.narrative_text import narrative_lines, void_reason
from rolls.presenters.remarks import roll_remarks
from rolls.services.posts import POST_KINDS

QUOTE_MARK = "│ "
"""Starts every line of a person's own words, so that none can pass for a line of a roll."""


def entry_lines(card: Card) -> list[str]:
    """A heading, then what the card shows this viewer. It makes no queries."""
    return [heading(card), *_body(card), *_void(card)]


def heading(card: Card) -> str:
    entry = card.entry
    is_whole = card.sight is Sight.FULL
    who = f"{entry.speaker} ({entry.author})" if entry.speaker else str(entry.author)
    marks = {
        entry.get_visibility_display(): not entry.is_public,
        _("revealed"): entry.revealed_at,
        _("imported"): entry.is_imported,
        _("entered by hand"): is_whole and any(roll.by_hand for roll in entry.rolls.all()),
    }
    parts = [
        entry.get_kind_display() + (f" #{entry.number}" if entry.number else ""),
        who,
        entry.text if card.sight.shows_label and entry.kind not in POST_KINDS else "",
        *(mark for mark, applies in marks.items() if applies),
    ]
    return " · ".join(part for part in parts if part)


def _body(card: Card) -> Iterator[str]:
    entry = card.entry
    if card.sight is not Sight.FULL:
        yield _sentence("cards/hidden.html#sentence", card)
    elif entry.kind in POST_KINDS:
        yield from _quoted(entry.text)
    elif entry.kind == EntryKind.NOTICE:
        notice = notice_of(entry)
        yield _sentence(notice.template_name, card, facts=notice)
    elif entry.kind == EntryKind.KARMA:
        yield _("The GM spends 1 karma of %(name)s: bad luck strikes.") % {"name": entry.who}
    elif entry.kind == EntryKind.CALL:
        yield from CallCard(entry, card.sees_hidden_answers).lines()
    elif entry.kind == EntryKind.ACTION:
        standing = Standing.now(entry.action)
        yield from (standing.conditions, standing.summary)
    else:
        yield from _roll(entry)


def _roll(entry: LogEntry) -> Iterator[str]:
    yield from CarnevaleCard.of(entry).lines() if entry.exchanges.all() else narrative_lines(entry)
    yield from roll_remarks(entry)
    yield from _quoted(RollData.of(entry).flourish)


def _void(card: Card) -> Iterator[str]:
    entry = card.entry
    if not entry.voided_at:
        return
    if entry.kind in POST_KINDS:
        yield _("Retracted by %(name)s") % {"name": entry.voided_by}
        return
    voided = _("Voided by %(name)s") % {"name": entry.voided_by}
    reason = void_reason(entry) if card.sight is Sight.FULL else ""
    yield f"{voided}: {reason}" if reason else voided


def _quoted(text: str) -> list[str]:
    return [QUOTE_MARK + line for line in text.splitlines()]


def _sentence(template: str, card: Card, **context: object) -> str:
    """Render a template as plain text, without its markup."""
    html = render_to_string(template, {"card": card, "entry": card.entry, **context})
    return " ".join(unescape(strip_tags(html)).split())
