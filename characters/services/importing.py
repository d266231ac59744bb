"""Store what was chosen from a file, through the same services as an edit by hand."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns.errors import Refused
from campaigns.models import Membership
from campaigns.services.writing import writing
from characters.access import chosen_owner, known_characters, may_be_off_stage
from characters.importing.offers import ADD, KEEP_BOTH, SKIP, UPDATE, Offer, offers_for
from characters.importing.reading import Draft
from characters.services.creating import create_characters, numbered_names
from characters.services.editing import edit_character
from characters.sheet import Sheet


def import_characters(
    *,
    member: Membership,
    drafts: Sequence[Draft],
    choices: Mapping[int, str],
    for_namesakes: str = "",
    take_play: bool = False,
    owner_id: int | None = None,
) -> int:
    """All the chosen or none. Returns how many.

    `choices` go by position in `drafts`. `for_namesakes` answers for each taken name without one.
    An update keeps the campaign's state of play, unless `take_play` asks for the file's.
    """
    with writing(member):
        names = set(known_characters(member).values_list("name", flat=True))
        names |= {draft.sheet.name for draft in drafts}
        new, updated = [], 0
        for position, offer in enumerate(offers_for(member, drafts)):
            choice = _choice(offer, choices.get(position, ""), for_namesakes)
            if choice == ADD:
                new.append(offer.sheet)
            elif choice == KEEP_BOTH:
                names.update(free := numbered_names(offer.sheet.name, names, 1))
                new.append(replace(offer.sheet, name=free[0]))
            elif offer.update and choice == offer.update.choice:
                update = offer.update
                edit_character(
                    member=member,
                    character_id=update.character.pk,
                    sheet=update.sheet_with_files_play if take_play else update.sheet,
                    reason=_("Imported from a file"),
                )
                updated += 1
        if not new and not updated:
            raise Refused(_("Nothing is chosen. Choose at least one character to import."))
        if new:
            _create(member, new, owner_id)
        return len(new) + updated


def _create(member: Membership, sheets: list[Sheet], owner_id: int | None) -> None:
    """Those off stage stay the GM's when the rest go to a player, who would see them."""
    keeper_id = owner_id if may_be_off_stage(chosen_owner(member, owner_id)) else None
    by_owner: dict[int | None, list[Sheet]] = defaultdict(list)
    for sheet in sheets:
        by_owner[keeper_id if sheet.off_stage else owner_id].append(sheet)
    for owner, owned in by_owner.items():
        create_characters(member=member, sheets=owned, owner_id=owner)


def _choice(offer: Offer, chosen: str, for_namesakes: str) -> str:
    name = {"name": offer.sheet.name}
    if not chosen and offer.is_name_taken and offer.is_playable:
        chosen = for_namesakes
        if chosen == UPDATE:
            chosen = offer.update.choice if offer.update else ""
        if not chosen:
            raise Refused(_("%(name)s is already in the campaign. Choose what to do.") % name)
    if (chosen := chosen or SKIP) not in offer.choices:
        raise Refused(_("The campaign changed after the preview. Look at %(name)s again.") % name)
    return chosen
