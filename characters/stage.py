"""What being off stage means for the log."""

from campaigns.models import Visibility
from characters.models import Character


def default_visibility(*characters: Character | None, otherwise: str = Visibility.PUBLIC) -> str:
    """Who sees a roll by these characters, unless someone chose with them in mind.

    Even a private roll's stub names its character, so only a secret one keeps them off stage.
    """
    is_off_stage = any(each and each.is_off_stage for each in characters)
    return Visibility.SECRET if is_off_stage else otherwise
