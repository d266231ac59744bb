"""Finding things in the log. A condition tests only what the member may see of an entry."""

import re
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaigns.models import LogEntry, Membership
from campaigns.text import fold
from campaigns.visibility import is_labelled, is_readable, listed_entries

ROLL_NUMBER = re.compile(r"#([0-9]{1,9})")


@dataclass(frozen=True, slots=True)
class LogFilter:
    text: str = ""
    character_id: int | None = None
    player_id: int | None = None
    scene_id: int | None = None
    kind: str = ""
    ruleset: str = ""
    outcome: str = ""


def filtered_entries(member: Membership, wanted: LogFilter) -> QuerySet[LogEntry]:
    on_every_card = {"author": wanted.player_id, "scene": wanted.scene_id, "kind": wanted.kind}
    entries = listed_entries(member).filter(
        **{column: value for column, value in on_every_card.items() if value}
    )
    if wanted.character_id:
        # A stub names the character who rolled, and nobody else who took part.
        is_named = is_readable(member) | Q(speaker=F("appearances__character__name"))
        entries = entries.filter(is_named, appearances__character=wanted.character_id)
    if wanted.outcome:
        with_outcome = LogEntry.objects.filter(
            pk=OuterRef("pk"), rolls__ruleset=wanted.ruleset, rolls__outcome=wanted.outcome
        )
        entries = entries.filter(is_readable(member), Exists(with_outcome))
    if words := fold(wanted.text).split():
        entries = entries.filter(is_labelled(member), *map(_has_word, words))
    return entries


def _has_word(word: str) -> Q:
    in_text = Q(search_text__contains=word)
    number = ROLL_NUMBER.fullmatch(word)
    return in_text | Q(number=int(number[1])) if number else in_text
