from django import forms
from django.utils.translation import gettext_lazy as _


class CampaignFileForm(forms.Form):
    file = forms.FileField(
        label=_("The campaign's file"), widget=forms.FileInput(attrs={"accept": ".json,.gz"})
    )
