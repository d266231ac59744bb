"""What being off stage means for the log."""

from campaigns.models import Membership, Visibility
from characters.models import Character


def default_visibility(*characters: Character | None, otherwise: str = Visibility.PUBLIC) -> str:
    """Who sees a roll by these characters, unless someone chose with them in mind.

    Even a private roll's stub names its character, so only a secret one keeps them off stage.
    """
    is_off_stage = any(each and each.is_off_stage for each in characters)
    return Visibility.SECRET if is_off_stage else otherwise


def repeated_visibility(member: Membership, character_id: int | None, asked: str) -> str:
    """A roll is repeated as it was asked for, unless its character has left the stage since."""
    hidden = member.campaign.characters.filter(pk=character_id or 0, is_off_stage=True)
    return Visibility.SECRET if member.is_gm and hidden.exists() else asked
