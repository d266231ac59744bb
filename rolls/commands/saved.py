from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns.errors import Refused
from campaigns.models import Campaign
from rolls.commands.binding import Binder, Order
from rolls.engine.grammar import asked_visibility, squash, without_prefix
from rolls.models import SavedRoll


def line_to_save(text: str) -> str:
    """The command is kept only if it hides the roll."""
    return text.strip() if asked_visibility(text) else without_prefix(text)


def saved_order(campaign: Campaign, saved: SavedRoll, visibility: str = "") -> Order:
    """The saved line against the sheet as it is now, labelled with its name if it has no label."""
    binder = Binder(campaign, saved.character, visibility=visibility)
    by_name = {squash(trait.name): trait for trait in binder.traits}
    for link in saved.traits.all():
        # A deleted trait is never swapped for another that only begins in the same way.
        trait = link.trait or by_name.get(squash(link.word))
        if trait is None:
            raise Refused(_("%(name)s is no longer on the sheet.") % {"name": link.word})
        binder.meant[link.word] = trait
    order = binder.order(saved.command)
    return replace(order, label=order.label or saved.name)
