"""What is done to whole characters, one or many: each action takes all of them or none."""

from collections.abc import Collection
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.errors import Refused
from campaigns.models import Membership
from campaigns.services.writing import writing
from characters.access import (
    chosen_owner,
    controlled_character,
    may_be_off_stage,
    may_take_off_stage,
    require_active,
)
from characters.models import Character
from characters.services.editing import record_edit
from characters.services.numbers import restore_numbers, stamp_character


def retire_characters(*, member: Membership, character_ids: Collection[int]) -> None:
    with writing(member):
        for character in _active(member, character_ids):
            record_edit(member, character, field="retired_at", before=False, after=True)
            stamp_character(member.campaign, character, retired_at=timezone.now())


def bring_back_characters(*, member: Membership, character_ids: Collection[int]) -> None:
    with writing(member):
        for character in _controlled(member, character_ids):
            if character.retired_at:
                record_edit(member, character, field="retired_at", before=True, after=False)
                stamp_character(member.campaign, character, retired_at=None)


def hand_over_characters(
    *, member: Membership, character_ids: Collection[int], owner_id: int | None
) -> None:
    """To a member, or with None to the GM. A character handed to a player comes on stage."""
    with writing(member):
        require_gm(member)
        owner = chosen_owner(member, owner_id)
        for character in _active(member, character_ids):
            if not may_be_off_stage(owner):
                _move(member, character, off_stage=False)
            _hand_over(member, character, owner)


def pass_to_gm(*, member: Membership, owner: Membership) -> None:
    """Give the GM a leaving owner's characters, retired ones too. Call inside `writing`."""
    for character in Character.objects.filter(owner=owner).select_related("owner"):
        _hand_over(member, character, None)


def hide_characters(*, member: Membership, character_ids: Collection[int]) -> None:
    with writing(member):
        require_gm(member)
        for character in _active(member, character_ids):
            if not may_take_off_stage(member, character):
                message = _("%(name)s is a player's. Only a GM's character can be off stage.")
                raise Refused(message % {"name": character})
            _move(member, character, off_stage=True)


def show_characters(*, member: Membership, character_ids: Collection[int]) -> None:
    with writing(member):
        require_gm(member)
        for character in _active(member, character_ids):
            _move(member, character, off_stage=False)


def restore_points(*, member: Membership, character_ids: Collection[int]) -> None:
    """Full Action, Life, Will and Command, and no longer Stunned. Karma stays."""
    with writing(member):
        require_gm(member)
        characters = [each for each in _active(member, character_ids) if each.is_carnevale]
        if not characters:
            raise Refused(_("Only Carnevale characters have points to restore."))
        restore_numbers(member, characters)


def _hand_over(member: Membership, character: Character, owner: Membership | None) -> None:
    if owner != character.owner:
        record_edit(member, character, field="owner", old_owner=character.owner, new_owner=owner)
        stamp_character(member.campaign, character, owner=owner)


def _move(member: Membership, character: Character, *, off_stage: bool) -> None:
    if character.is_off_stage == off_stage:
        return
    values: dict[str, Any] = {"is_off_stage": off_stage}
    if not off_stage:
        values["shown_at"] = timezone.now()
    stamp_character(member.campaign, character, **values)
    record_edit(member, character, field="is_off_stage", before=not off_stage, after=off_stage)


def _controlled(member: Membership, character_ids: Collection[int]) -> list[Character]:
    if not character_ids:
        raise Refused(_("Tick at least one character first."))
    return [controlled_character(member, pk) for pk in dict.fromkeys(character_ids)]


def _active(member: Membership, character_ids: Collection[int]) -> list[Character]:
    characters = _controlled(member, character_ids)
    for character in characters:
        require_active(character)
    return characters
