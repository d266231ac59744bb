"""Extended actions (N14): starting one, rolling toward it, and the GM's changes to it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns.access import controls_entry, require_gm
from campaigns.errors import Conflict, Refused
from campaigns.models import Campaign, EntryKind, LogEntry, Membership, Ruleset, Visibility
from campaigns.services.log import post_entry, post_notice, stamp_entry
from campaigns.services.writing import stamp_sidebar, update, writing
from campaigns.text import fold
from characters.access import chosen_character, known_characters
from characters.models import Character
from characters.services.numbers import note_appearances
from characters.stage import default_visibility
from rolls.engine import narrative
from rolls.engine.extended import Ending, Goal
from rolls.log_data import ActionChanged, RollData, TermChanged
from rolls.models import Contributor, ExtendedAction
from rolls.plans.narrative import NarrativeOrder, NarrativePlan
from rolls.services.narrative import roll_narrative

MAX_OPEN_ACTIONS = 20


@dataclass(frozen=True, slots=True)
class ActionTerms:
    name: str
    goal: Goal
    difficulty: int = narrative.DEFAULT_DIFFICULTY
    contributor_ids: tuple[int, ...] = ()
    """If this is empty, anyone may contribute."""


def action_of(member: Membership, entry_id: int) -> ExtendedAction:
    actions = ExtendedAction.objects.select_related("entry").filter(campaign=member.campaign_id)
    return get_object_or_404(actions, entry=entry_id)


def start_action(
    *, member: Membership, terms: ActionTerms, character_id: int | None = None
) -> LogEntry:
    with writing(member) as campaign:
        if not campaign.uses_narrative:
            raise Refused(_("This campaign does not use the narrative rules."))
        _require_room(campaign)
        leader = _leader(member, character_id)
        # An action is always public, so a leader whose rolls would be secret goes unnamed.
        speaker = leader.name if leader and default_visibility(leader) == Visibility.PUBLIC else ""
        entry = post_entry(member=member, kind=EntryKind.ACTION, text=terms.name, speaker=speaker)
        action = ExtendedAction.objects.create(
            campaign=campaign, entry=entry, difficulty=terms.difficulty, **asdict(terms.goal)
        )
        named = {*terms.contributor_ids}
        _name_contributors(member, action, named | {leader.pk} if named and leader else named)
        note_appearances(entry, leader)
        stamp_sidebar(campaign, action)
        return entry


def check_contribution(action: ExtendedAction, order: NarrativeOrder) -> None:
    if not action.is_open:
        raise Conflict(_("That action has ended, so no more rolls count toward it."))
    if not action.admits(order.character_id):
        raise Refused(_("That character is not among those who may contribute."))
    if order.visibility != Visibility.PUBLIC:
        raise Refused(_("A roll toward an extended action is public: its progress shows to all."))
    if (order.difficulty, order.needed) != (action.difficulty, 1):
        message = _("This action is rolled at difficulty %(difficulty)d, and every success counts.")
        raise Refused(message % {"difficulty": action.difficulty})


def roll_toward(
    *, member: Membership, entry_id: int, order: NarrativeOrder, faces: Sequence[int] = ()
) -> LogEntry:
    with writing(member) as campaign:
        action = action_of(member, entry_id)
        check_contribution(action, order)
        order = replace(order, label=order.label or str(action))
        entry = roll_narrative(member=member, order=order, faces=faces, parent=action.entry)
        count_roll(campaign, entry)
        return entry


def count_roll(campaign: Campaign, entry: LogEntry) -> None:
    """Add a roll to the action that is its parent."""
    roll = entry.rolls.get()
    result = narrative.resolve(roll.faces, NarrativePlan.of(roll).terms)
    update(entry, data=RollData.of(entry).changed(net=result.successes - result.botches))
    assert entry.parent
    refresh_action(campaign, entry.parent, since=entry.replaces or entry)


def refresh_action(campaign: Campaign, entry: LogEntry, *, since: LogEntry) -> ExtendedAction:
    """Work out afresh whether the action is open, and resend the totals from `since` on."""
    action = ExtendedAction.objects.select_related("entry").get(entry=entry)
    is_open = not action.is_abandoned and action.progress.ending is None
    stamp_sidebar(campaign, action, is_open=is_open)
    stamp_entry(campaign, entry)
    entry.children.filter(kind=EntryKind.ROLL, pk__gt=since.pk).update(revision=campaign.revision)
    return action


def adjust_action(
    *, member: Membership, entry_id: int, terms: ActionTerms, by: int = 0, was_open: bool = False
) -> LogEntry:
    """Change the terms, or add or take away successes. An action that had ended reopens."""
    with writing(member) as campaign:
        require_gm(member)
        action = action_of(member, entry_id)
        entry, reopens = action.entry, not action.is_open
        if reopens and was_open:
            raise Refused(
                _("This action ended while you were editing. Send it again to reopen it.")
            )
        if reopens:
            _require_room(campaign)
        changes = _changes(action, terms)
        update(action, is_abandoned=False, difficulty=terms.difficulty, **asdict(terms.goal))
        update(entry, text=terms.name, search_text=fold(f"{entry.speaker} {terms.name}"))
        _name_contributors(member, action, {*terms.contributor_ids})
        by = max(by, -action.progress.successes)
        _announce(member, entry, "action_reopened" if reopens else "action_adjusted", by, changes)
        ending = refresh_action(campaign, entry, since=entry).progress.ending
        if reopens and ending is Ending.COMPLETED:
            raise Refused(_("To reopen it, ask for more successes than it has."), field="needed")
        if reopens and ending is Ending.OUT_OF_ROLLS:
            raise Refused(_("To reopen it, allow more rolls than were made."), field="max_rolls")
        return entry


def _changes(action: ExtendedAction, terms: ActionTerms) -> tuple[TermChanged, ...]:
    old = {"name": str(action), "difficulty": action.difficulty, **asdict(action.goal)}
    new = {"name": terms.name, "difficulty": terms.difficulty, **asdict(terms.goal)}
    changes = [TermChanged(term=t, before=old[t], after=new[t]) for t in old if old[t] != new[t]]
    # The names are left out, since a contributor may be off stage.
    if {*action.contributors.values_list("character", flat=True)} != {*terms.contributor_ids}:
        changes.append(TermChanged(term="contributors"))
    return tuple(changes)


def may_abandon(member: Membership, action: ExtendedAction) -> bool:
    return controls_entry(member, action.entry)


def abandon_action(*, member: Membership, entry_id: int) -> LogEntry:
    with writing(member) as campaign:
        action = action_of(member, entry_id)
        if not may_abandon(member, action):
            raise PermissionDenied(_("Only whoever started it, or a GM, can abandon it."))
        if not action.is_open:
            raise Conflict(_("That action has already ended."))
        update(action, is_abandoned=True)
        notice = _announce(member, action.entry, "action_abandoned")
        refresh_action(campaign, action.entry, since=notice)
        return action.entry


def _announce(
    member: Membership,
    action: LogEntry,
    what: str,
    by: int = 0,
    changes: tuple[TermChanged, ...] = (),
) -> LogEntry:
    notice = ActionChanged(what=what, name=action.text, by=by, changes=changes)
    return post_notice(member=member, notice=notice, parent=action)


def _require_room(campaign: Campaign) -> None:
    if campaign.actions.filter(is_open=True).count() >= MAX_OPEN_ACTIONS:
        message = _("At most %(limit)d extended actions can be open. A GM can abandon one.")
        raise Refused(message % {"limit": MAX_OPEN_ACTIONS})


def _leader(member: Membership, character_id: int | None) -> Character | None:
    if character_id is None and member.is_gm:
        return None
    character = chosen_character(member, character_id) if character_id else None
    if character is None or character.is_carnevale:
        raise Refused(_("Choose one of your narrative characters."), field="character")
    return character


def _name_contributors(member: Membership, action: ExtendedAction, ids: set[int]) -> None:
    found = known_characters(member).filter(ruleset=Ruleset.NARRATIVE, pk__in=ids)
    if len(found) != len(ids):
        message = _("Only this campaign's narrative characters can contribute.")
        raise Refused(message, field="contributors")
    action.contributors.all().delete()
    Contributor.objects.bulk_create(Contributor(action=action, character=each) for each in found)
