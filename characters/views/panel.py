"""The GM's panel: the karma board, and a grid of every number."""

import hashlib
import re
from dataclasses import dataclass
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.models import Membership
from campaigns.view_helpers import cleaned, done, gm_view, once, page
from characters.access import controlled_character, known_characters, last_seen_change, shows_karma
from characters.forms.actions import ActionForm, CellForm
from characters.forms.filtering import CharacterFilter
from characters.merging import Clashed
from characters.models import Character
from characters.models.history import label_of
from characters.services.editing import set_number
from characters.services.points import ADJUSTABLE
from characters.sheet import EXPERTISE, POINTS_AS_SHOWN, STATS

PAIRED_COLUMNS = tuple(field for points in POINTS_AS_SHOWN for field in (f"{points}_left", points))
SINGLE_COLUMNS = ("stunned", *STATS, *EXPERTISE, "base", "cost")
NARRATIVE_COLUMNS = ("karma", "conviction")
CELL = (
    '<td><input data-cell="{0}" data-stored="{1}" value="{1}" aria-label="{2}: {3}"'
    ' inputmode="numeric" autocomplete="off"{4}></td>'
)


@dataclass(frozen=True, slots=True)
class Row:
    character: Character
    is_locked: bool
    cells: SafeString


def _rows(member: Membership, characters: list[Character], columns: tuple[str, ...]) -> list[Row]:
    """The cells are put together here: a template is slow over 200 rows of them."""
    labels = {field: label_of(field) for field in columns}
    rows = []
    for character in characters:
        is_locked = bool(character.retired_at or member.campaign.archived_at)
        values = vars(character) | {"karma": character.karma.value}
        cells = (
            (field, values[field], character.name, label, " readonly" * is_locked)
            for field, label in labels.items()
        )
        rows.append(Row(character, is_locked, format_html_join("", CELL, cells)))
    return rows


def _leads_the_board(character: Character) -> bool:
    return bool(character.karma.value) or not character.is_carnevale


def _layout(member: Membership, finder: CharacterFilter, columns: tuple[str, ...]) -> str:
    """A digest of everything on the panel but the insides of its rows."""
    places = [(each.pk, _leads_the_board(each), each.retired_at) for each in finder.found]
    count = finder.found.paginator.count
    facts = (member.campaign.shared_revision, finder.cleaned_data, finder.choices, count, places)
    return hashlib.sha256(repr((facts, columns)).encode()).hexdigest()[:16]


def _patch_since(request: HttpRequest, layout: str) -> int | None:
    """The revision that the browser's panel shows, or None if its layout is out of date."""
    version = re.fullmatch(rf"{layout}:([0-9]{{1,18}})", request.headers.get("Panel-Version", ""))
    return int(version[1]) if version else None


@gm_view
@require_safe
@never_cache
def gm_panel(request: HttpRequest, member: Membership) -> HttpResponse:
    finder = CharacterFilter(request.GET, member, known_characters(member))
    with_karma = shows_karma(member)
    singles = (*SINGLE_COLUMNS, "karma") if with_karma else SINGLE_COLUMNS
    layout = _layout(member, finder, singles)
    since = _patch_since(request, layout)
    shown = [c for c in finder.found if since is None or last_seen_change(member, c) > since]
    carnevale = [each for each in shown if each.is_carnevale]
    narrative = [each for each in shown if not each.is_carnevale]
    prefetch_related_objects(narrative, "traits")
    in_play = [each for each in narrative + carnevale if not each.retired_at]
    return page(
        request,
        member,
        "characters/panel.html",
        finder=finder,
        version=f"{layout}:{member.campaign.revision}",
        is_patch=since is not None,
        action=ActionForm(member=member, auto_id="bulk-%s"),
        shows_karma=with_karma,
        board=[each for each in in_play if _leads_the_board(each)],
        without_karma=[each for each in in_play if not _leads_the_board(each)],
        carnevale=_rows(member, carnevale, PAIRED_COLUMNS + singles),
        narrative=_rows(member, narrative, NARRATIVE_COLUMNS),
        paired_labels=[label_of(f"{points}_left") for points in POINTS_AS_SHOWN],
        single_labels=[label_of(field) for field in singles],
        has_cells_to_edit=bool(shown) and not member.campaign.archived_at,
        adjustable=" ".join(ADJUSTABLE),
    )


@gm_view
@require_POST
def set_cell(request: HttpRequest, member: Membership, character_id: int) -> HttpResponse:
    character = controlled_character(member, character_id)
    form = CellForm(request.POST, auto_id=False)
    cell: dict[str, Any] = cleaned(form) | {
        "character_id": character_id,
        "choices": request.POST.dict(),
    }
    try:
        once(request, member, lambda: set_number(member=member, **cell))
    except Clashed as clashed:
        template = "characters/clash_dialog.html"
        clash = clashed.clashes[0]
        response = page(request, member, template, character=character, form=form, clash=clash)
        response.status_code = clashed.status
        return response
    return done(request, member)
