"""Reading the same faces again, at the difficulty that they should have been rolled at."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns.access import listed_entry, require_gm
from campaigns.errors import Conflict, Refused
from campaigns.models import EntryKind, LogEntry, Membership, ShareLink
from campaigns.services.writing import update, writing
from rolls.engine import narrative
from rolls.engine.errors import RuleError
from rolls.log_data import FirstJudged, RollData
from rolls.models import CalledCharacter, Roll
from rolls.models.roll import narrative_roll
from rolls.plans.narrative import NarrativePlan, refusal
from rolls.services.actions import count_roll
from rolls.services.narrative import record_roll
from rolls.services.posts import set_flourish
from rolls.services.void import undo_entry


def may_rejudge(member: Membership, entry: LogEntry) -> bool:
    return member.is_gm and narrative_roll(entry) is not None and not entry.voided_at


def rejudge_roll(*, member: Membership, entry_id: int, difficulty: int) -> LogEntry:
    """Void the roll and record it anew, still the roller's and under its own house rules."""
    with writing(member) as campaign:
        require_gm(member)
        first = listed_entry(member, entry_id)
        roll = narrative_roll(first)
        if roll is None:
            raise Refused(_("Only a narrative roll has a difficulty to re-judge."))
        if not may_rejudge(member, first):
            raise Conflict(_("That has already been voided."))
        plan = _at_difficulty(roll, difficulty)

        update(first, data=RollData.of(first).changed(rejudged_at=difficulty))
        undo_entry(member=member, entry=first, reason="")
        second = record_roll(
            first.author,
            roll.character,
            plan,
            tuple(roll.faces),
            by_hand=roll.by_hand,
            parent=first.parent,
            visibility=first.visibility,
        ).entry
        _take_the_place_of(first, second, NarrativePlan.of(roll).terms.difficulty)
        if first.parent and first.parent.kind == EntryKind.ACTION:
            count_roll(campaign, second)
        if (flourish := RollData.of(first).flourish) and narrative.resolve(
            roll.faces, plan.terms
        ).flourish:
            set_flourish(campaign, second, flourish)
        return second


def _take_the_place_of(first: LogEntry, second: LogEntry, first_difficulty: int) -> None:
    origin = FirstJudged(number=first.number, difficulty=first_difficulty)
    update(
        second,
        data=RollData.of(first).changed(rejudged_from=origin, rejudged_at=None, flourish=""),
        replaces=first.replaces or first,
        scene=first.scene,
        revealed_at=first.revealed_at,
        is_imported=first.is_imported,
    )
    CalledCharacter.objects.filter(answer=first).update(answer=second)
    ShareLink.objects.filter(entry=first).update(entry=second)


def _at_difficulty(roll: Roll, difficulty: int) -> NarrativePlan:
    plan = NarrativePlan.of(roll)
    if difficulty == plan.terms.difficulty:
        message = _("It was rolled at difficulty %(difficulty)d. Choose another.")
        raise Refused(message % {"difficulty": difficulty}, field="difficulty")
    try:
        terms = replace(plan.terms, difficulty=difficulty)
    except RuleError as error:
        raise refusal(error) from error
    # The order stays as the player gave it, which is what Roll again repeats.
    return replace(plan, terms=terms)
