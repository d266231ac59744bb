"""A sheet's abilities as the engine reads them. Only here does `characters` import the engine."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from characters.models import Character, Weapon
from characters.sheet import EXPERTISE, Sheet, WeaponLine
from rolls.engine.abilities.names import HIGHEST_X, LOWEST_X, Abilities, Entry, read_abilities

__all__ = ["Abilities", "Entry", "read_abilities"]


def abilities_of(character: Character | Sheet) -> Abilities:
    """The four Experts and the text. An Expert that the text names overrides its field."""
    written = read_abilities(character.abilities)
    fields = (Entry("", key, dice) for key in EXPERTISE if (dice := getattr(character, key)))
    experts = [Entry(entry.printed, entry.key, entry.x) for entry in fields]
    return Abilities.of((*experts, *written.entries)) if experts else written


def weapon_abilities(weapon: Weapon | WeaponLine) -> Abilities:
    return read_abilities(weapon.abilities, on_weapon=True)


def experts_in(text: str) -> dict[str, int]:
    """The dice of each Expert that the text names, by its field."""
    return {held.key: max(held.x, 0) for held in read_abilities(text).held if held.key in EXPERTISE}


def without_experts(text: str) -> str:
    """The rest of the text keeps its spelling."""
    return _rewritten(text, lambda entry: "" if _is_expert(entry) else entry.written)


def as_printed(text: str, *, on_weapon: bool = False) -> str:
    """The text with each applied ability spelled as a card prints it, and named only once."""
    last = {entry.key: entry for entry in read_abilities(text, on_weapon=on_weapon).applied}

    def word(entry: Entry) -> str:
        if not entry.held:
            return entry.written
        return last.pop(entry.key).printed if entry.key in last else ""

    return _rewritten(text, word, on_weapon=on_weapon)


def stored_abilities(text: str) -> dict[str, Any]:
    """The fields that a character's text fills. The Experts are written only in their own."""
    return {"abilities": as_printed(without_experts(text)), **experts_in(text)}


def problem_with(entry: Entry) -> str:
    facts = {"ability": entry.written, "name": entry.name, "low": LOWEST_X, "high": HIGHEST_X}
    if entry.fault == "missing":
        return _("“%(ability)s” needs its number, as in “%(name)s (1)”.") % facts
    return _("“%(ability)s”: an ability's number runs from %(low)d to %(high)d.") % facts


def _is_expert(entry: Entry) -> bool:
    return entry.held is not None and entry.key in EXPERTISE


def _rewritten(text: str, word: Callable[[Entry], str], *, on_weapon: bool = False) -> str:
    """Each entry as `word` gives it. A line that names nothing applied stays exactly as it is."""
    lines = []
    for line in text.split("\n"):
        read = read_abilities(line, on_weapon=on_weapon)
        if not read.held:
            lines.append(line)
        elif words := ", ".join(filter(None, map(word, read.entries))):
            lines.append(words)
    return "\n".join(lines).strip()
