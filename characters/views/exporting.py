"""Taking things out: characters, the templates to fill in, and the log."""

from collections.abc import AsyncIterator, Generator

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.models import Campaign, Membership, Ruleset
from campaigns.view_helpers import cleaned, member_view
from characters import exporting
from characters.access import readable_characters
from characters.selectors.sheets import sheet_of, with_lines
from rolls.forms.log_filter import LogFilterForm
from rolls.log import export

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "md": "text/markdown; charset=utf-8",
}


def download_headers(campaign: Campaign, what: str, extension: str) -> dict[str, str]:
    name = f"{slugify(f'{campaign.name} {what}')}.{extension}"
    return {
        "Content-Type": CONTENT_TYPES[extension],
        "Content-Disposition": content_disposition_header(True, name) or "",
        "Cache-Control": "private, no-store",
    }


@member_view
@require_safe
def export_characters(request: HttpRequest, member: Membership, extension: str) -> HttpResponse:
    """Every sheet in play that the member sees, or with `?mine=1` only their own."""
    characters = readable_characters(member).filter(retired_at=None)
    if request.GET.get("mine"):
        characters = characters.filter(owner=member)
    write = exporting.as_csv if extension == "csv" else exporting.as_json
    text = write([sheet_of(character) for character in with_lines(characters)])
    return HttpResponse(text, headers=download_headers(member.campaign, _("Characters"), extension))


@member_view
@require_safe
def import_template(request: HttpRequest, member: Membership, ruleset: str) -> HttpResponse:
    if ruleset not in Ruleset.values:
        raise Http404
    headers = download_headers(member.campaign, str(Ruleset(ruleset).label), "csv")
    return HttpResponse(exporting.template(ruleset), headers=headers)


@member_view
@require_safe
def export_log(request: HttpRequest, member: Membership, extension: str) -> StreamingHttpResponse:
    form = LogFilterForm(request.GET, member=member)
    cleaned(form)
    write = export.as_csv if extension == "csv" else export.as_chronicle
    headers = download_headers(member.campaign, _("Log"), extension)
    return StreamingHttpResponse(streamed(write(member, form.entries())), headers=headers)


async def streamed(pieces: Generator[str | bytes, None, None]) -> AsyncIterator[str | bytes]:
    """Under ASGI, Django would collect an ordinary generator whole before sending any of it."""

    def next_piece() -> str | bytes | None:
        piece = next(pieces, None)
        # A slow download must not keep a connection from PostgreSQL's pool.
        if connection.vendor != "sqlite" and not connection.in_atomic_block:
            connection.close()
        return piece

    try:
        while (piece := await sync_to_async(next_piece)()) is not None:
            yield piece
    finally:
        await sync_to_async(pieces.close)()
