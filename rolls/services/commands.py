"""One-line rolls, typed or saved."""

from collections.abc import Sequence

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns.errors import Refused
from campaigns.models import LogEntry, Membership, Visibility
from campaigns.services.writing import writing
from campaigns.text import fold
from characters.access import chosen_character, controlled_character
from rolls.commands.binding import Binder, Order
from rolls.commands.saved import line_to_save, saved_order
from rolls.models import SavedRoll, SavedTrait
from rolls.plans.narrative import NarrativeOrder
from rolls.services.carnevale import roll_carnevale
from rolls.services.narrative import roll_narrative

MAX_SAVED_ROLLS = 20


def roll_line(
    *,
    member: Membership,
    text: str,
    character_id: int | None = None,
    ruleset: str = "",
    visibility: str = "",
    carried_visibility: str = Visibility.PUBLIC,
    faces: Sequence[int] = (),
    unattended: bool = False,
) -> LogEntry:
    """When `unattended`, nobody is there to choose re-rolls, so the misses are re-rolled."""
    with writing(member) as campaign:
        character = chosen_character(member, character_id) if character_id else None
        binder = Binder(campaign, character, ruleset, visibility, carried_visibility)
        order = binder.order(text, just_typed=not unattended)
        return _roll(member, order, unattended=unattended, faces=faces)


def save_roll(*, member: Membership, character_id: int, name: str, command: str) -> SavedRoll:
    """Saving under a name that is taken replaces that roll."""
    with writing(member) as campaign:
        character = chosen_character(member, character_id)
        binder = Binder(campaign, character)
        binder.order(command, just_typed=True)
        others = {fold(saved.name): saved for saved in character.saved_rolls.all()}
        saved = others.get(fold(name)) or SavedRoll(character=character)
        if saved.pk is None and len(others) >= MAX_SAVED_ROLLS:
            message = _("A character keeps at most %(limit)d saved rolls. Delete one first.")
            raise Refused(message % {"limit": MAX_SAVED_ROLLS})
        saved.name, saved.command = name, line_to_save(command)
        saved.save()
        saved.traits.all().delete()
        SavedTrait.objects.bulk_create(
            SavedTrait(saved_roll=saved, word=word, trait=trait)
            for word, trait in binder.meant.items()
        )
        return saved


def delete_saved_roll(*, member: Membership, character_id: int, saved_id: int) -> None:
    with writing(member):
        controlled_character(member, character_id).saved_rolls.filter(pk=saved_id).delete()


def roll_saved(
    *,
    member: Membership,
    character_id: int,
    saved_id: int,
    visibility: str = "",
    faces: Sequence[int] = (),
) -> LogEntry:
    with writing(member) as campaign:
        character = controlled_character(member, character_id)
        saved = get_object_or_404(character.saved_rolls, pk=saved_id)
        order = saved_order(campaign, saved, visibility)
        return _roll(member, order, unattended=False, faces=faces)


def _roll(member: Membership, order: Order, *, unattended: bool, faces: Sequence[int]) -> LogEntry:
    try:
        if isinstance(order, NarrativeOrder):
            return roll_narrative(member=member, order=order, faces=faces)
        return roll_carnevale(member=member, order=order, faces=faces, unattended=unattended)
    except Refused as refusal:
        # The services name a roll form's fields, and most of those are parts of the line here.
        if refusal.field not in (None, "character", "ruleset", "visibility"):
            refusal.field = "command"
        raise
