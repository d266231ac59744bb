"""Where faces come from: the operating system, or a person's own dice if the GM allows it."""

import secrets
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.errors import Refused
from campaigns.models import Campaign, Visibility
from rolls.engine.dice import SIDES, Faces, checked_faces
from rolls.engine.errors import RuleError


def one_face() -> int:
    return secrets.randbelow(SIDES) + 1


def throw(count: int) -> Faces:
    return tuple(one_face() for _die in range(count))


def entered_by_hand(campaign: Campaign, faces: Sequence[int], count: int | None = None) -> Faces:
    if not campaign.real_dice:
        raise Refused(_("The GM has not allowed real dice in this campaign."), field="faces")
    return checked(faces, count)


def refuse_blind_roll(visibility: str) -> None:
    """Refuse a blind roll with real dice, since the roller would see them."""
    if visibility == Visibility.BLIND:
        raise Refused(_("You would see your own dice, so the roll cannot be blind."), field="faces")


def checked(faces: Sequence[int], count: int | None) -> Faces:
    try:
        return checked_faces(faces, count=count)
    except RuleError as error:
        if error.reason == "face_out_of_range":
            message = _("A d10 shows 1 to 10, not %(face)d.")
        else:
            message = ngettext(
                "This roll needs %(expected)d face, and you entered %(given)d.",
                "This roll needs %(expected)d faces, and you entered %(given)d.",
                count or 0,
            )
        raise Refused(message % error.details, field="faces") from error
