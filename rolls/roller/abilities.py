"""The abilities that a roll form or a prompt names, drawn by `rolls/abilities.html`."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from characters.abilities import abilities_of, weapon_abilities
from characters.models import Character, Weapon
from rolls.engine.abilities.points import applying
from rolls.engine.abilities.table import Held
from rolls.engine.exchange.state import ACTIVE, TARGET, Exchange, Fighter
from rolls.forms.overrides import switch_of
from rolls.reference.abilities import ability_meaning, ability_name
from rolls.roller.situation import coming_protection


@dataclass(frozen=True, slots=True)
class AbilityLine:
    name: str
    meaning: str
    holder: str = ""
    """Left empty for the character whose form it is."""
    switch: str = ""
    """The value that switches it off, or empty if that cannot be done from here."""
    is_off: bool = False
    is_granted: bool = False
    is_idle: bool = False
    """Whether it was granted and does nothing in this roll."""


@dataclass(frozen=True, slots=True)
class Reminder:
    name: str
    holder: str = ""
    text: str = ""


def ability_lines(
    state: Exchange, seat: int, *, off: Collection[str] | None = None, holder: str = ""
) -> Iterator[AbilityLine]:
    """`off` holds the switches that are off. With None there are no switches."""
    fighter, fight, in_force = state.fighters[seat], state.fight(seat), dict(state.held(seat))
    printed = fighter.abilities + (state.attack.weapon.abilities if seat == ACTIVE else ())
    for held in applying(printed, fight):
        name, meaning = ability_name(held), ability_meaning(held)
        if off is not None:
            switch = switch_of(fighter.id, held.key)
            yield AbilityLine(name, meaning, holder, switch, is_off=switch in off)
        elif held.key not in fighter.switched_off:
            yield AbilityLine(name, meaning, holder)
    for held in fighter.granted:
        # C29: a granted number adds to the sheet's, and the meaning tells what they come to.
        meaning = ability_meaning(Held(held.key, in_force[held.key]))
        is_idle = not applying([held], fight)
        yield AbilityLine(ability_name(held), meaning, holder, is_granted=True, is_idle=is_idle)


def rival_lines(
    state: Exchange, protector: Fighter | None, *, off: Collection[str] | None = None
) -> list[AbilityLine]:
    """Those of the coming Protection have no switch: its own player is asked about them."""
    holder = state.fighters[TARGET].name
    lines = list(ability_lines(state, TARGET, off=off, holder=holder))
    if protection := coming_protection(state, protector):
        named = {line.name for line in lines if not line.is_granted}
        coming = ability_lines(protection, ACTIVE, holder=holder)
        lines += [line for line in coming if line.name not in named]
    return lines


def reminders(roller: Character, weapon: Weapon | None, rival: Character | None) -> list[Reminder]:
    """What is on the cards and is left to the players."""
    on_the_weapon = weapon_abilities(weapon).reminders if weapon else ()
    found = [*map(Reminder, on_the_weapon), *_reminders_of(roller, "")]
    return [*found, *_reminders_of(rival, rival.name)] if rival else found


def _reminders_of(character: Character, holder: str) -> Iterator[Reminder]:
    rules = [Reminder(rule.name, holder, rule.text) for rule in character.rules.all()]
    explained = {rule.name for rule in rules}
    names = abilities_of(character).reminders
    yield from (Reminder(name, holder) for name in names if name not in explained)
    yield from rules
