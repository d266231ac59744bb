"""The game of Carnevale that a campaign is playing, as `Campaign.game` stores it."""

from django.db.models import QuerySet

from campaigns.formats import Step, upgraded
from campaigns.models import Campaign, Ruleset
from characters.models import Character

GAME_UPGRADES: tuple[Step, ...] = ()


def fighters(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(ruleset=Ruleset.CARNEVALE, retired_at=None)


def gangs_in_play(campaign: Campaign) -> list[str]:
    """Empty until a GM starts a game. Characters with no gang go under the empty name."""
    return list(upgraded(campaign.game, GAME_UPGRADES)["gangs"]) if campaign.game else []
