"""From what a player asks for to a Carnevale exchange, with nothing thrown."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from campaigns.errors import Refused
from campaigns.models import Campaign, Membership, Visibility
from campaigns.visibility import check_visibility
from characters.access import chosen_character, known_characters
from characters.models import Character
from rolls.engine.carnevale import DEFAULT_TARGET, ROLLED_STATS, Kind
from rolls.engine.exchange import machine, outcome
from rolls.engine.exchange.state import (
    ACTIVE,
    UNARMED,
    Attack,
    Blow,
    Declaration,
    Exchange,
    Fighter,
    Side,
    Spell,
    Weapon,
    ability_for,
    protection_against,
    stat_for,
)
from rolls.engine.exchange.steps import Declare
from rolls.models.roll import house_rules_of
from rolls.plans.carnevale_refusals import in_words, require_in_play


@dataclass(frozen=True, slots=True)
class CarnevaleOrder:
    """A figure left as None is taken from the sheets."""

    kind: Kind = Kind.BASIC
    character_id: int | None = None
    stat: str = ""
    dice: int = 0
    """The number of dice to throw when no stat is rolled."""
    weapon_id: int | None = None
    spell_id: int | None = None
    victim_id: int | None = None
    opponent_ids: tuple[int, ...] = ()
    opponent_dice: int = 0
    target: int | None = None
    damage: int | None = None
    """In an attack, the weapon's Damage. In a Protection roll, the Damage to be stopped."""
    penetration: int | None = None
    ranged: bool | None = None
    cost: int = 0
    """The Will cost of a spell that is not on the sheet."""
    declared: Declaration = field(default_factory=Declaration)
    label: str = ""
    visibility: str = Visibility.PUBLIC


@dataclass(frozen=True, slots=True)
class CarnevalePlan:
    """An exchange about to begin, and the active side's declaration."""

    start: Exchange
    declared: Declaration
    cast: tuple[Character, ...]

    @property
    def first_step(self) -> Declare:
        return Declare(ACTIVE, self.start.active.fighter, self.declared)

    def before_the_throw(self) -> Exchange:
        with in_words():
            return machine.declared(self.start, self.first_step)


def fighter_of(character: Character, stat: str, ability: str | None = None) -> Fighter:
    return Fighter(
        id=character.pk,
        name=character.name,
        rating=rating_of(character, stat),
        stunned=bool(character.stunned),
        will=character.will_left,
        expertise=getattr(character, ability) if ability else 0,
    )


def rating_of(character: Character, stat: str) -> int:
    """C11: Command is rolled with the points that are left."""
    return int(getattr(character, "command_left" if stat == "command" else stat))


def protector(character: Character) -> Fighter:
    return fighter_of(character, "protection", ability_for(Kind.PROTECTION))


def require_carnevale(campaign: Campaign) -> None:
    if not campaign.uses_carnevale:
        raise Refused(_("This campaign does not use the Carnevale rules."), field="ruleset")


def chosen_targets(member: Membership, ids: Sequence[int], *, field: str) -> list[Character]:
    """Characters named in a form to be rolled against, in the order given."""
    found = known_characters(member).in_bulk(ids) if ids else {}
    if found.keys() != set(ids):
        raise Refused(_("That character is not at this table."), field=field)
    for character in found.values():
        require_in_play(character, field=field)
    return [found[pk] for pk in ids]


def plan_carnevale(member: Membership, order: CarnevaleOrder) -> CarnevalePlan:
    """The form's preview and the roll itself both come through here."""
    require_carnevale(member.campaign)
    check_visibility(member, order.visibility)
    character = chosen_character(member, order.character_id) if order.character_id else None
    if character:
        require_in_play(character, field="character")
    others: list[Character] = []
    if order.kind is Kind.OPPOSED:
        others = chosen_targets(member, order.opponent_ids, field="opponents")
    elif order.kind is Kind.ATTACK and order.victim_id:
        others = chosen_targets(member, [order.victim_id], field="victim")
    plan = plan_between(member.campaign, order, character, others)
    _check_secrecy(order, plan.before_the_throw())
    return plan


def plan_stat_roll(character: Character, stat: str, target: int, declared: Declaration) -> Exchange:
    """A basic roll as it stands before the throw. It makes no queries."""
    start = Exchange(Kind.BASIC, (Side(fighter_of(character, stat)),), stat, target)
    return CarnevalePlan(start, declared, (character,)).before_the_throw()


def plan_between(
    campaign: Campaign, order: CarnevaleOrder, roller: Character | None, others: Sequence[Character]
) -> CarnevalePlan:
    """The caller has checked that these characters may meet."""
    with in_words():
        if order.kind is Kind.ATTACK:
            start = _attack(order, roller, others[0] if others else None)
        elif order.kind is Kind.MAGIC:
            start = _magic(order, roller)
        elif order.kind is Kind.PROTECTION:
            blow = Blow(order.damage or 0, order.penetration or 0)
            start = protection_against(blow, _side(order, roller).fighter)
        else:
            start = _stat_roll(campaign, order, roller, others)
    if order.target is not None:
        start = replace(start, target=order.target)
    return CarnevalePlan(start, order.declared, (roller, *others) if roller else tuple(others))


def _side(order: CarnevaleOrder, roller: Character | None, *, ranged: bool = False) -> Side:
    if roller is None:
        return Side(Fighter(rating=order.dice))
    if stat := stat_for(order.kind) or order.stat:
        return Side(fighter_of(roller, stat, ability_for(order.kind, ranged=ranged)))
    return Side(Fighter(roller.pk, roller.name, order.dice, will=roller.will_left))


def _stat_roll(
    campaign: Campaign, order: CarnevaleOrder, roller: Character | None, others: Sequence[Character]
) -> Exchange:
    if order.stat not in ROLLED_STATS and (order.stat or others):
        raise Refused(_("Choose the stat to roll."), field="action")
    sides = [_side(order, roller), *(Side(fighter_of(other, order.stat)) for other in others)]
    if order.kind is Kind.OPPOSED and order.opponent_dice:
        sides.append(Side(Fighter(rating=order.opponent_dice)))
    rule = house_rules_of(campaign).opposed
    return Exchange(order.kind, tuple(sides), order.stat, opposed_rule=rule)


def _attack(order: CarnevaleOrder, roller: Character | None, victim: Character | None) -> Exchange:
    if victim and victim == roller:
        raise Refused(_("A character cannot attack themselves."), field="victim")
    weapon = UNARMED if roller else Weapon()
    if order.weapon_id:
        row = roller.weapons.filter(pk=order.weapon_id).first() if roller else None
        if row is None:
            raise Refused(_("That weapon is not on the sheet."), field="action")
        weapon = Weapon(row.name, row.range, row.evasion, row.damage, row.penetration)
    attack = Attack(
        weapon,
        damage=weapon.damage if order.damage is None else order.damage,
        penetration=weapon.penetration if order.penetration is None else order.penetration,
        ranged=weapon.is_ranged if order.ranged is None else order.ranged,
        victim=fighter_of(victim, "dexterity") if victim else None,
    )
    target = DEFAULT_TARGET if attack.printed_target is None else attack.printed_target
    side = _side(order, roller, ranged=attack.ranged)
    return Exchange(Kind.ATTACK, (side,), "attack", target, attack=attack)


def _magic(order: CarnevaleOrder, roller: Character | None) -> Exchange:
    spell = Spell(cost=order.cost)
    if order.spell_id:
        row = roller.spells.filter(pk=order.spell_id).first() if roller else None
        if row is None:
            raise Refused(_("That spell is not on the sheet."), field="action")
        spell = Spell(row.name, row.cost, row.difficulty, row.effect)
    return Exchange(Kind.MAGIC, (_side(order, roller),), "mind", spell.difficulty, spell=spell)


def _check_secrecy(order: CarnevaleOrder, state: Exchange) -> None:
    # Everyone can see a Carnevale sheet, so a change to one would give the result away.
    if order.visibility != Visibility.PUBLIC and outcome.can_change_a_sheet(state):
        message = _("This roll can change a Carnevale card, so it must be public.")
        raise Refused(message, field="visibility")
