"""The search and filters over a campaign's characters, kept in the address."""

from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaigns.forms.base import LineField
from campaigns.models import Membership
from campaigns.text import fold
from characters.models import Character
from characters.sheet import NAME_LENGTH

PAGE_SIZE = 200
THE_GM = "gm"


class CharacterFilter(forms.Form):
    """It works in Python, on one query's rows: neither database ignores accents."""

    q = LineField(NAME_LENGTH, label=_("Search"), widget=forms.SearchInput)
    owner = forms.CharField(label=_("Played by"), required=False, widget=forms.Select)
    gang = forms.CharField(label=_("Gang"), required=False, widget=forms.Select)
    standing = forms.ChoiceField(
        label=pgettext_lazy("which characters", "Show"),
        required=False,
        choices=[
            ("", _("In play")),
            ("retired", pgettext_lazy("characters", "Retired")),
            ("all", pgettext_lazy("characters", "All")),
        ],
    )
    page = forms.CharField(label=_("Page"), required=False, widget=forms.Select)

    def __init__(self, data: QueryDict, member: Membership, among: QuerySet[Character]) -> None:
        super().__init__(data, auto_id="find-%s")
        self.member = member
        self.among = list(among.defer("notes", "gm_notes", "abilities"))
        self.is_valid()  # A filter that cannot be read shows its error and is left out.
        found = [character for character in self.among if self._matches(character)]
        found.sort(key=lambda character: not self.is_own(character))
        self.found: Page[Character] = Paginator(found, PAGE_SIZE).get_page(self._asked("page"))
        self.choices = self._choices()
        for name, choices in self.choices.items():
            self.fields[name].widget.choices = choices

    def is_own(self, character: Character) -> bool:
        return character.owner_id == self.member.pk

    def _asked(self, name: str) -> str:
        return str(self.cleaned_data.get(name, ""))

    def _matches(self, character: Character) -> bool:
        standing = self._asked("standing")
        if standing != "all" and bool(character.retired_at) != (standing == "retired"):
            return False
        player = character.player
        if self._asked("owner") not in ("", str(player.pk) if player else THE_GM):
            return False
        if self._asked("gang") not in ("", character.gang):
            return False
        words = fold(self._asked("q")).split()
        known_as = fold(f"{character.name} {character.gang} {player or ''}") if words else ""
        return all(word in known_as for word in words)

    def _choices(self) -> dict[str, list[tuple[Any, Any]]]:
        players = {each.player.pk: str(each.player) for each in self.among if each.player}
        gangs = {character.gang for character in self.among} | {self._asked("gang")}
        return {
            "owner": [("", gettext("Anyone")), (THE_GM, gettext("GM")), *players.items()],
            "gang": [("", gettext("Any gang")), *((g, g) for g in sorted(gangs, key=fold) if g)],
            "page": [(number, number) for number in self.found.paginator.page_range],
        }
