"""Damage from anywhere: a spell, a blast, a fall."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaigns.access import controls_entry, readable_entry
from campaigns.errors import Conflict, Refused
from campaigns.models import EntryKind, LogEntry, Membership
from campaigns.services.log import post_entry, stamp_entry
from campaigns.services.writing import writing
from characters.access import controls
from characters.models import Character
from characters.services.numbers import note_appearances
from rolls.engine.exchange import outcome
from rolls.engine.exchange.state import Blow
from rolls.log_data import RollData
from rolls.models.exchange import first_exchange
from rolls.plans.carnevale import chosen_targets, require_carnevale
from rolls.services.exchanges import strike

MAX_VICTIMS = 30


def deal_damage(
    *,
    member: Membership,
    victim_ids: Sequence[int],
    blow: Blow,
    label: str = "",
    spell_entry_id: int | None = None,
) -> LogEntry:
    """Each victim gets a Protection roll, unless the blow is direct (C15, C20).

    Damage that names its spell's card is undone with it.
    """
    with writing(member) as campaign:
        require_carnevale(campaign)
        if not 1 <= len(victim_ids) <= MAX_VICTIMS:
            message = _("Choose from 1 to %(limit)d characters.") % {"limit": MAX_VICTIMS}
            raise Refused(message, field="victims")
        victims = chosen_targets(member, list(dict.fromkeys(victim_ids)), field="victims")
        if blow.direct:
            _check_direct_loss(member, victims)
        spell = cast_spell(member, spell_entry_id) if spell_entry_id else None
        entry = post_entry(
            member=member,
            kind=EntryKind.ROLL,
            speaker=spell.speaker if spell else "",
            text=label,
            parent=spell,
            data=RollData(deals_damage=True),
        )
        note_appearances(entry, *victims)
        if spell:
            stamp_entry(campaign, spell)
        for victim in victims:
            strike(member, entry, victim, blow, in_cover=bool(victim.in_smoke) and not blow.direct)
        return entry


def _check_direct_loss(member: Membership, victims: Sequence[Character]) -> None:
    """Life lost with no roll asks nobody, so only the victim's player or a GM may take it."""
    for victim in victims:
        if not controls(member, victim):
            message = _("Only %(name)s's player or a GM can take their Life with no roll.")
            raise Refused(message % {"name": victim}, field="direct")


def may_deal_damage(member: Membership, entry: LogEntry) -> bool:
    """The caster or a GM deals the Damage of a spell that was cast in the open."""
    if not controls_entry(member, entry) or entry.voided_at or not entry.is_public:
        return False
    first = first_exchange(entry)
    return first is not None and outcome.is_cast(first) and damage_dealt(entry) is None


def damage_dealt(spell: LogEntry) -> LogEntry | None:
    """The card on which a spell dealt its Damage. Voiding it lets the spell deal it anew."""
    rolls = (child for child in spell.children.all() if child.kind == EntryKind.ROLL)
    return next((child for child in rolls if not child.voided_at), None)


def cast_spell(member: Membership, entry_id: int) -> LogEntry:
    entry = readable_entry(member, entry_id)
    if not controls_entry(member, entry):
        raise PermissionDenied(_("That is someone else's spell."))
    if dealt := damage_dealt(entry):
        message = _("That spell has already dealt its Damage, in roll #%(number)s.")
        raise Conflict(message % {"number": dealt.number})
    if not may_deal_damage(member, entry):
        raise Refused(_("Only a spell that was cast in the open can deal Damage."))
    return entry
