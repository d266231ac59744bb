"""The forms of importing: a file or pasted text, and what to take from it."""

import base64
import zlib
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from campaigns.forms.base import Chips
from campaigns.models import Membership
from characters.access import usual_owner_id
from characters.importing.offers import KEEP_BOTH, SKIP, UPDATE
from characters.importing.reading import MAX_FILE_BYTES

SIGNER_SALT = "import preview"


class SourceForm(forms.Form):
    # Not Django's default widget, whose "clear" box would make the file `False`.
    file = forms.FileField(
        label=_("A file"), required=False, allow_empty_file=True, widget=forms.FileInput
    )
    text = forms.CharField(
        label=_("Or paste a sheet, or cells with their header row"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if file is not None and text.strip():
            raise forms.ValidationError(_("Send a file or pasted text, one at a time."))
        if file is None and not text.strip() and not self.errors:
            raise forms.ValidationError(_("Choose a file or paste some text."))

    def source(self) -> bytes:
        if (file := self.cleaned_data["file"]) is not None:
            return bytes(file.read(MAX_FILE_BYTES + 1))
        return str(self.cleaned_data["text"]).encode(errors="replace")


class CarriedFile(forms.Field):
    """A file that travels in its preview, so that the server keeps nothing until confirmation."""

    widget = forms.HiddenInput

    @staticmethod
    def pack(source: bytes) -> str:
        packed = base64.urlsafe_b64encode(zlib.compress(source)).decode()
        return signing.Signer(salt=SIGNER_SALT).sign(packed)

    def to_python(self, value: Any) -> bytes:
        try:
            packed = signing.Signer(salt=SIGNER_SALT).unsign(value or "")
        except signing.BadSignature as error:
            raise forms.ValidationError(
                _("The preview is damaged. Send the file again.")
            ) from error
        return zlib.decompress(base64.urlsafe_b64decode(packed))


class ChoicesForm(forms.Form):
    source = CarriedFile()
    for_namesakes = forms.ChoiceField(
        label=_("For the names already in the campaign"),
        required=False,
        widget=Chips,
        choices=[
            ("", _("Choose for each")),
            (UPDATE, _("Update")),
            (KEEP_BOTH, _("Keep both")),
            (SKIP, _("Skip")),
        ],
    )
    take_play = forms.BooleanField(
        label=_("When updating, take wounds, spent points and karma from the file too"),
        required=False,
    )

    def __init__(self, *args: Any, member: Membership, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if member.is_gm:
            players = Membership.objects.present().filter(campaign=member.campaign_id)
            self.fields["owner"] = forms.TypedChoiceField(
                label=_("New characters belong to"),
                choices=[("", _("The GM")), *players.values_list("pk", "name")],
                initial=usual_owner_id(member),
                coerce=int,
                empty_value=None,
                required=False,
            )

    def choice_for(self, position: int) -> str:
        """Read one choice from the raw data, since thousands of form fields are slow to build."""
        return str(self.data.get(f"choice-{position}", ""))
