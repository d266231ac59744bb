import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms.base import IdField
from campaigns.models import EntryKind
from rolls.services.words import FLOURISH_LENGTH, WORDS_LENGTH

GM_VOICES = (EntryKind.NARRATION, EntryKind.SCENE)


class ParagraphsField(forms.CharField):
    """Plain text that keeps its line breaks, with at most one empty line in a row."""

    widget = forms.Textarea

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"rows": 4}  # No maxlength: a browser would cut a long paste short in silence.

    def to_python(self, value: Any) -> str:
        lines = (line.rstrip() for line in (super().to_python(value) or "").splitlines())
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines))


class WordsForm(forms.Form):
    text = ParagraphsField(
        max_length=WORDS_LENGTH, error_messages={"required": _("Write something first.")}
    )
    voice = forms.CharField(required=False)
    """Empty for oneself, else a character's id, `narration` or `scene`."""

    def clean_voice(self) -> tuple[EntryKind, int | None]:
        voice = self.cleaned_data["voice"]
        if voice in GM_VOICES:
            return EntryKind(voice), None
        return EntryKind.MESSAGE, IdField().clean(voice)


class FlourishForm(forms.Form):
    text = ParagraphsField(max_length=FLOURISH_LENGTH, label=_("How does it look?"))
