"""Why a Carnevale roll or step is refused, in words."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from campaigns.errors import Conflict, Refused
from characters.models import Character
from rolls.engine.errors import RuleError


@contextmanager
def in_words() -> Iterator[None]:
    """Turn the engine's refusals into a service's."""
    try:
        yield
    except RuleError as error:
        raise _refusal(error) from error


def _refusal(error: RuleError) -> Refused:
    conflicts = {
        "out_of_turn": _("It is not that step's turn yet."),
        "step_is_stale": _("That step has already been taken."),
        "exchange_cancelled": _("That roll was called off."),
    }
    if error.reason in conflicts:
        return Conflict(conflicts[error.reason])
    field, message = {
        "will_above_limit": ("will", _("A roll takes at most %(limit)d Will.")),
        "will_adds_no_die": (
            "will",
            _(
                "A point of that Will would add no die: the rest adds up to %(dice)d, "
                "and a pool is 0 to 10."
            ),
        ),
        "will_needs_a_character": ("will", _("Only a character has Will to spend.")),
        "not_enough_will": ("will", _("This takes %(cost)d Will, and %(name)s has %(held)d.")),
        "no_damage": ("incoming", _("With no Damage there is no Protection roll.")),
        "no_opponent": ("opponents", _("Choose an opponent, or give the opponent's dice.")),
        "too_many_opponents": ("opponents", _("Choose at most %(limit)d opponents.")),
        "own_opponent": ("opponents", _("A character cannot be on two sides of a roll.")),
        "one_opponent_only": (
            "opponents",
            _("Under this campaign's house rule, an opposed roll has one opponent."),
        ),
        "will_without_a_roll": (
            "will",
            _("No dice are thrown here, so there is no Will to spend."),
        ),
        "one_target_only": (
            "others",
            _("Only a Blast or a Template touches others beside its target."),
        ),
        "too_many_touched": ("others", _("Choose at most %(limit)d others.")),
        "touched_twice": ("others", _("The target is hit once. Choose others beside it.")),
        "no_rival": ("victim", _("Choose whom this is against.")),
        "forbidden_by_ability": (
            "victim",
            _("%(name)s is a Water Creature, and cannot be Drowned."),
        ),
        "harmless_fall": (
            "inches",
            _("With its landing this is a fall of %(inches)d″, which needs no roll."),
        ),
        "not_a_mage": ("dispellers", _("%(name)s is not a Mage who can Dispel.")),
        "destiny_not_parriable": ("positions", _("The Destiny die cannot be parried.")),
        "faces_needed": (
            "faces",
            _("Against a Parry or several targets, enter every face."),
        ),
        "destiny_missing": ("destiny", _("Choose the Destiny die's face.")),
        "no_destiny_die": ("destiny", _("This roll has no Destiny die. Count all its Aces.")),
        "face_out_of_range": ("destiny", _("A d10 shows 1 to 10, not %(face)d.")),
        "aces_out_of_range": (
            "aces",
            _("The Aces to count run from 0 to %(most)d, and you entered %(given)d."),
        ),
        "no_such_die": ("positions", _("That die is not in this roll.")),
        "die_rerolled_twice": ("positions", _("Each die can be re-rolled only once.")),
        "destiny_not_rerollable": (
            "positions",
            _("The Destiny die cannot be re-rolled unless a rule says so."),
        ),
        "too_many_rerolls": (
            "positions",
            _("You chose %(chosen)d dice, and may re-roll at most %(allowed)d."),
        ),
    }[error.reason]
    return Refused(message % error.details, field=field)


def why_out_of_play(character: Character) -> str:
    """Empty for a character who can roll and be rolled against."""
    if character.retired_at:
        return _("%(name)s is retired.") % {"name": character}
    if character.is_casualty:
        return _("%(name)s is a casualty.") % {"name": character}
    return ""


def require_in_play(character: Character, *, field: str | None = None) -> None:
    if not character.is_carnevale:
        message = _("%(name)s is not a Carnevale character.") % {"name": character}
        raise Refused(message, field=field)
    if reason := why_out_of_play(character):
        raise Refused(reason, field=field)
