from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms.base import IdField, ParagraphsField
from campaigns.models import EntryKind
from rolls.services.posts import FLOURISH_LENGTH, WORDS_LENGTH

GM_VOICES = (EntryKind.NARRATION, EntryKind.SCENE)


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
