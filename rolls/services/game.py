"""A game of Carnevale: which gangs fight, and which round it is."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaigns.access import require_gm
from campaigns.errors import Refused
from campaigns.formats import stamped
from campaigns.models import LogEntry, Membership
from campaigns.services.log import post_notice
from campaigns.services.writing import stamp_shared, writing
from characters.services.numbers import restore_numbers
from characters.sheet import ROUND_STATES
from rolls.game import GAME_UPGRADES, fighters, gangs_in_play
from rolls.log_data import NewGame, NewRound
from rolls.plans.carnevale import require_carnevale
from rolls.services.steps import call_off_all


def start_game(*, member: Membership, gangs: Sequence[str]) -> LogEntry:
    """The gangs get back their points and shake off their states. Karma stays."""
    with writing(member) as campaign:
        require_gm(member)
        require_carnevale(campaign)
        chosen = fighters(campaign).filter(gang__in=gangs)
        if not chosen.exists():
            raise Refused(_("Choose at least one gang."), field="gangs")
        # A blow from the last game must not land in this one.
        call_off_all(member, chosen)
        shown = sorted({each.gang for each in chosen if each.gang and not each.is_off_stage})
        entry = post_notice(member=member, notice=NewGame(gangs=shown))
        restore_numbers(member, chosen, entry=entry)
        game = stamped({"gangs": sorted({each.gang for each in chosen})}, GAME_UPGRADES)
        stamp_shared(campaign, game=game, round=1)
        return entry


def start_round(*, member: Membership) -> LogEntry:
    """Restore Action to the gangs in the game, or to every character if there are none."""
    with writing(member) as campaign:
        require_gm(member)
        require_carnevale(campaign)
        stamp_shared(campaign, round=campaign.round + 1)
        entry = post_notice(member=member, notice=NewRound(round=campaign.round))
        playing = fighters(campaign).filter(gang__in=gangs_in_play(campaign)) or fighters(campaign)
        restore_numbers(member, playing, ("actions_left", *ROUND_STATES), entry)
        return entry
