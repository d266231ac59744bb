"""A sheet's history and the karma ledgers, less what the member may not see."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Sum, Value

from campaigns.models import KarmaEntry, Membership
from campaigns.visibility import is_readable
from characters.models import Character, SheetChange, SheetEdit

PAGE_SIZE = 50


@dataclass(frozen=True, slots=True)
class History:
    page: Page[Any]
    rows: list[tuple[str, SheetChange | SheetEdit | KarmaEntry]]
    """Newest first, each under its kind: "number", "edit" or "karma"."""


@dataclass(frozen=True, slots=True)
class Ledger:
    page: Page[KarmaEntry]
    total: int
    unseen: int
    """The sum of the entries hidden from this member. With the visible ones it makes `total`."""


def history_of(
    member: Membership, character: Character, page: str | None = None, size: int = PAGE_SIZE
) -> History:
    """The caller has checked that the member sees the sheet."""
    numbers = character.changes.filter(_open_entry(member), _on_stage(member, "character"))
    edits = character.edits.filter(_on_stage(member, "character"))
    karma = karma_entries(member).filter(track=character.karma_id)
    sources: dict[str, QuerySet[Any]] = {
        "number": numbers.exclude(amount=0).select_related("member", "entry"),
        "edit": (edits if member.is_gm else edits.exclude(field="gm_notes")).select_related(
            "member", "old_owner", "new_owner"
        ),
        "karma": karma.exclude(amount=0),
    }
    first, *others = (
        rows.annotate(source=Value(kind)).order_by().values_list("created_at", "pk", "source")
        for kind, rows in sources.items()
    )
    keys = Paginator(first.union(*others, all=True).order_by("-created_at", "-pk"), size)
    shown = keys.get_page(page)
    loaded = {
        kind: rows.in_bulk([pk for _, pk, source in shown if source == kind])
        for kind, rows in (sources | {"karma": _with_balances(karma)}).items()
    }
    return History(shown, [(kind, loaded[kind][pk]) for _, pk, kind in shown])


def ledger_of(member: Membership, characters: QuerySet[Character], page: str | None) -> Ledger:
    """The caller has checked that the member sees these characters' sheets."""
    entries = karma_entries(member).filter(track__character__in=characters)
    every_entry = KarmaEntry.objects.filter(track__character__in=characters)
    # Both sums come from one query, or karma granted between two queries would look hidden.
    sums = every_entry.aggregate(
        total=Sum("amount", default=0), seen=Sum("amount", filter=Q(pk__in=entries), default=0)
    )
    newest_first = entries.select_related("track__character").order_by("-pk")
    shown = Paginator(newest_first, PAGE_SIZE).get_page(page)
    return Ledger(shown, sums["total"], sums["total"] - sums["seen"])


def karma_entries(member: Membership) -> QuerySet[KarmaEntry]:
    seen = KarmaEntry.objects.filter(_open_entry(member), _on_stage(member, "track__character"))
    return seen.select_related("member", "entry")


def _with_balances(entries: QuerySet[KarmaEntry]) -> QuerySet[KarmaEntry]:
    """Annotate each entry with the karma `before` and `after` it, as a `SheetChange` has."""
    so_far = KarmaEntry.objects.filter(track=OuterRef("track"), pk__lte=OuterRef("pk"))
    balance = so_far.order_by().values("track").annotate(sum=Sum("amount")).values("sum")
    return entries.annotate(after=Subquery(balance), before=F("after") - F("amount"))


def _open_entry(member: Membership) -> Q:
    return Q(entry=None) | is_readable(member, "entry__")


def _on_stage(member: Membership, character: str) -> Q:
    if member.is_gm:
        return Q()
    return Q(**{f"{character}__shown_at": None}) | Q(created_at__gte=F(f"{character}__shown_at"))
