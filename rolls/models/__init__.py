from rolls.models.exchange import Exchange
from rolls.models.prompt import Prompt
from rolls.models.roll import Roll

__all__ = ["Exchange", "Prompt", "Roll"]
