"""Bringing characters in: send files, look at what they hold, confirm."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.errors import Refused
from campaigns.limits import IMPORTS, limited
from campaigns.models import Membership, Ruleset
from campaigns.services.writing import require_unarchived
from campaigns.view_helpers import accepted_once, member_view, page, posted
from characters.forms.importing import CarriedFiles, ChoicesForm, SourceForm
from characters.importing import reading as limits
from characters.importing.offers import ADD, Offer, offers_for
from characters.importing.reading import Reading
from characters.importing.summary import summarise
from characters.importing.together import read_files, too_big_together, too_many_files
from characters.models.history import label_of
from characters.services import importing

LIMITS = {
    "files": limits.MAX_FILES,
    "size": limits.MAX_FILE_BYTES // limits.MEGABYTE,
    "unzipped": limits.MAX_UNZIPPED_BYTES // limits.MEGABYTE,
    "characters": limits.MAX_CHARACTERS,
}


@dataclass(frozen=True, slots=True)
class PreviewRow:
    position: int
    offer: Offer
    chosen: str

    @property
    def ruleset(self) -> str:
        return str(Ruleset(self.offer.sheet.ruleset).label)

    @property
    def summary(self) -> list[tuple[str, str]]:
        return summarise(self.offer.draft.sheet)

    @property
    def changed(self) -> str:
        return _labels(self.offer.update.changed if self.offer.update else [])

    @property
    def play_in_file(self) -> str:
        numbers = self.offer.update.play_in_file if self.offer.update else {}
        return ", ".join(f"{label_of(field)} {number}" for field, number in numbers.items())

    @property
    def withheld(self) -> str:
        update = self.offer.update
        return _labels([*self.offer.withheld, *(update.withheld if update else [])])


@member_view
@require_http_methods(["GET", "HEAD", "POST"])
@limited(IMPORTS)
def import_characters(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SourceForm(posted(request), request.FILES or None)
    reading = None
    if form.is_bound:
        require_unarchived(member.campaign)
    if form.is_valid():
        reading = read_files(files := form.sources())
        if reading.drafts:
            choices = ChoicesForm(member=member, initial={"source": CarriedFiles.pack(files)})
            return _preview(request, member, reading, choices)
        form.add_error(None, _("No character could be read."))
    return page(
        request,
        member,
        "characters/importing/source.html",
        form=form,
        reading=reading,
        limits=LIMITS,
        too_big=too_big_together(),
        too_many=too_many_files(),
    )


@member_view
@require_POST
@limited(IMPORTS)
def confirm_import(request: HttpRequest, member: Membership) -> HttpResponse:
    form = ChoicesForm(request.POST, member=member)
    if "source" in form.errors:
        raise Refused(str(form.errors["source"][0]))
    reading = read_files(form.cleaned_data["source"])

    def store() -> None:
        count = importing.import_characters(
            member=member,
            drafts=reading.drafts,
            choices={at: form.choice_for(at) for at in range(len(reading.drafts))},
            for_namesakes=form.cleaned_data["for_namesakes"],
            take_play=form.cleaned_data["take_play"],
            owner_id=form.cleaned_data.get("owner"),
        )
        told = ngettext("%(count)d character imported.", "%(count)d characters imported.", count)
        messages.success(request, told % {"count": count})

    if accepted_once(request, member, form, store):
        return redirect("characters", member.campaign_id)
    return _preview(request, member, reading, form)


def _preview(
    request: HttpRequest, member: Membership, reading: Reading, form: ChoicesForm
) -> HttpResponse:
    offers = offers_for(member, reading.drafts)
    shown = {problem for draft in reading.drafts for problem in draft.problems}
    return page(
        request,
        member,
        "characters/importing/preview.html",
        form=form,
        rows=[
            PreviewRow(at, offer, form.choice_for(at) if form.is_bound else _suggestion(offer))
            for at, offer in enumerate(offers)
        ],
        problems=[problem for problem in reading.problems if problem not in shown],
        ignored=reading.ignored,
        namesakes=sum(offer.is_name_taken for offer in offers),
        play_differs=any(offer.update and offer.update.play_in_file for offer in offers),
        tick_boxes=sum(ADD in offer.choices for offer in offers),
    )


def _suggestion(offer: Offer) -> str:
    """A character with a problem starts unticked, so that importing it is a deliberate choice."""
    return "" if offer.draft.problems else ADD


def _labels(fields: list[str]) -> str:
    return ", ".join(dict.fromkeys(map(label_of, fields)))
