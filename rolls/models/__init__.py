from rolls.models.action import Contributor, ExtendedAction
from rolls.models.call import CalledCharacter
from rolls.models.exchange import Exchange
from rolls.models.prompt import Prompt
from rolls.models.roll import Roll
from rolls.models.saved import SavedRoll, SavedTrait
from rolls.models.tally import Tally
from rolls.models.words import CardWords

__all__ = [
    "CalledCharacter",
    "CardWords",
    "Contributor",
    "Exchange",
    "ExtendedAction",
    "Prompt",
    "Roll",
    "SavedRoll",
    "SavedTrait",
    "Tally",
]
