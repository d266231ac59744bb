"""A whole campaign, out as one file and in from one."""

from collections.abc import Generator
from tempfile import TemporaryFile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import limits
from campaigns.downloads import download_headers, streamed
from campaigns.models import Membership
from campaigns.view_helpers import accepted, form_page, gm_view, posted, signed_in_user
from characters.importing.reading import MEGABYTE
from config.transfer import export, restore
from config.transfer.forms import CampaignFileForm
from config.transfer.reading import MAX_CAMPAIGN_BYTES, MAX_CAMPAIGN_ROWS


@gm_view
@require_safe
def export_campaign(request: HttpRequest, member: Membership) -> StreamingHttpResponse:
    def pieces() -> Generator[bytes, None, None]:
        # Through a file, so that a slow download does not hold the database's snapshot open.
        with TemporaryFile() as file:
            export.export_campaign(member=member, to=file)
            file.seek(0)
            while piece := file.read(MEGABYTE):
                yield piece

    headers = download_headers(member.campaign, "destino", "json")
    return StreamingHttpResponse(streamed(pieces()), headers=headers)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@limits.limited(limits.IMPORTS)
def import_campaign(request: HttpRequest) -> HttpResponse:
    form = CampaignFileForm(posted(request), request.FILES or None)
    seats: list[Membership] = []

    def store() -> None:
        source = form.cleaned_data["file"].file
        seats.append(restore.import_campaign(user=signed_in_user(request), source=source))

    if accepted(form, store):
        messages.success(
            request, _("The campaign is here. Send each member the link to their own seat.")
        )
        return redirect("members", seats[0].campaign_id)
    return form_page(
        request,
        "config/import_campaign.html",
        form=form,
        megabytes=MAX_CAMPAIGN_BYTES // MEGABYTE,
        records=MAX_CAMPAIGN_ROWS,
    )
