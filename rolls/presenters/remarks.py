"""What a roll's card says about how the roll came to be, in either rule set."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.models import LogEntry
from rolls.log_data import RollData


def roll_remarks(entry: LogEntry) -> Iterator[str]:
    data = RollData.of(entry)
    if data.by_stand_in:
        yield _("A GM rolled this in the player's place.")
    facts = {"name": entry.author, "count": data.other_hidden_rolls}
    if data.other_hidden_rolls == 0:
        yield _("%(name)s made no other hidden roll between public ones.") % facts
    elif data.other_hidden_rolls:
        message = ngettext(
            "%(name)s made %(count)d other hidden roll between public ones.",
            "%(name)s made %(count)d other hidden rolls between public ones.",
            data.other_hidden_rolls,
        )
        yield message % facts
