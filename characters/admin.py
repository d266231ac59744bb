"""The operator may edit a character's texts. Numbers keep a history, so only play changes them."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaigns.admin.base import ReadOnlyAdmin, ReadOnlyInline, acting_gm
from characters.models import Character, SheetChange, Spell, Trait, Weapon
from characters.services.editing import revise_character
from characters.snapshot import FIELDS, Snapshot

WORDS = ["name", "gang", "notes"]


class TraitInline(ReadOnlyInline):
    model = Trait
    fields = ["name", "kind", "rating"]


class WeaponInline(ReadOnlyInline):
    model = Weapon
    fields = ["name", "range", "evasion", "damage", "penetration", "abilities"]


class SpellInline(ReadOnlyInline):
    model = Spell
    fields = ["name", "cost", "difficulty"]


@admin.register(Character)
class CharacterAdmin(ReadOnlyAdmin):
    list_display = ["name", "gang", "ruleset", "campaign", "owner", "retired_at"]
    list_select_related = ["campaign", "owner"]
    list_filter = ["ruleset"]
    search_fields = ["name", "gang", "campaign__name", "owner__name"]
    view_on_site = False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        is_closed = obj is not None and (obj.retired_at or obj.campaign.archived_at)
        return not is_closed and admin.ModelAdmin.has_change_permission(self, request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        of_its_sheet = FIELDS[obj.ruleset] if obj else []
        return ["campaign", "owner", "retired_at", *(f for f in of_its_sheet if f not in WORDS)]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*WORDS, *self.get_readonly_fields(request, obj)]

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[Any]:
        return [WeaponInline, SpellInline] if obj and obj.is_carnevale else [TraitInline]

    def save_model(self, request: HttpRequest, obj: Character, form: Any, change: bool) -> None:
        revise_character(
            member=acting_gm(obj.campaign_id),
            character_id=obj.pk,
            seen=Snapshot({key: form.initial[key] for key in form.changed_data}),
            mine=Snapshot({key: form.cleaned_data[key] for key in form.changed_data}),
            choices={},
            reason=_("Changed by the server's operator"),
        )


@admin.register(SheetChange)
class SheetChangeAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "character", "field", "amount", "after", "reason", "member"]
    search_fields = ["character__name", "character__campaign__name", "reason"]
