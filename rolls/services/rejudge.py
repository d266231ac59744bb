"""Reading the same faces again, at the difficulty that they should have been rolled at."""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaigns.access import listed_entry, require_gm
from campaigns.errors import Conflict, Refused
from campaigns.models import EntryKind, LogEntry, Membership
from campaigns.services.writing import update, writing
from rolls.engine.errors import RuleError
from rolls.log_data import FirstJudged, RollData
from rolls.models import CalledCharacter, Roll
from rolls.models.roll import narrative_roll
from rolls.plans.narrative import NarrativePlan, refusal
from rolls.services.actions import action_of, count_roll
from rolls.services.narrative import record_roll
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
        parent = first.parent
        toward_action = parent is not None and parent.kind == EntryKind.ACTION
        if parent and toward_action and not action_of(member, parent.pk).is_open:
            parent = None  # The action has ended, so the new roll does not count toward it.

        entry = record_roll(
            first.author,
            roll.character,
            plan,
            tuple(roll.faces),
            by_hand=roll.by_hand,
            parent=parent,
        ).entry
        origin = FirstJudged(
            number=first.number, difficulty=NarrativePlan.of(roll).terms.difficulty
        )
        update(entry, data=RollData(rejudged_from=origin).stored(), is_imported=first.is_imported)
        CalledCharacter.objects.filter(answer=first).update(answer=entry)
        if parent and toward_action:
            count_roll(campaign, entry)
        return entry


def _at_difficulty(roll: Roll, difficulty: int) -> NarrativePlan:
    plan = NarrativePlan.of(roll)
    if difficulty == plan.terms.difficulty:
        message = _("It was rolled at difficulty %(difficulty)d. Choose another.")
        raise Refused(message % {"difficulty": difficulty}, field="difficulty")
    try:
        terms = replace(plan.terms, difficulty=difficulty)
    except RuleError as error:
        raise refusal(error) from error
    order = replace(plan.order, difficulty=difficulty, visibility=roll.entry.visibility)
    return replace(plan, order=order, terms=terms)
