"""The parts of a card that Destino 1.0.0 had no field for, read from the text that held them.

A migration runs this on its own models, so it may use only the columns that it uses now.
"""

import re
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from campaigns.text import fold
from characters.abilities import experts_in, read_abilities, without_experts
from characters.sheet import KEYWORDS_LENGTH, NOTES_LENGTH, NUMBER_LIMITS, split_keywords

_START, _END = r"(?:^|[,;|]) *", r"\.? *(?=$|[,;|])"
_NUMBERS = {
    "base": rf"{_START}(?:base(?: size)?|peana):? *([0-9]{{2,3}}) ?(?:mm)?{_END}",
    "cost": rf"{_START}(?:(?:coste?|ducats|ducados):? *|(?=[0-9]+ duca))([0-9]{{1,3}})"
    rf"(?: ducats| ducados)?{_END}",
}
_KEYWORDS = re.compile(r"^(?:keywords|palabras clave):(.+)", re.I | re.M)


def fields_in(text: str) -> dict[str, Any]:
    """The base, cost and keywords that the text gives, as in `Base: 40mm`."""
    found: dict[str, Any] = {}
    for field, pattern in _NUMBERS.items():
        low, high = NUMBER_LIMITS[field]
        if (match := re.search(pattern, text, re.I | re.M)) and low <= int(match[1]) <= high:
            found[field] = int(match[1])
    if match := _KEYWORDS.search(text):
        keywords = split_keywords(match[1])
        if len(", ".join(keywords)) <= KEYWORDS_LENGTH:
            found["keywords"] = keywords
    return found


def weapon_abilities_in(notes: str, weapons: Sequence[str]) -> list[str]:
    """For each weapon, what a line such as `Boathook: Two-Handed` gives it.

    A line that names no weapon's ability is only a note. Namesakes take their lines in order.
    """
    lines: dict[str, list[str]] = {fold(name): [] for name in weapons}
    for line in notes.splitlines():
        for colon in re.finditer(":", line[:100]):
            name, text = fold(line[: colon.start()]), line[colon.end() :].strip()
            if name in lines and any(e.key for e in read_abilities(text, on_weapon=True).entries):
                lines[name].append(text)
    return [texts.pop(0) if (texts := lines[fold(name)]) else "" for name in weapons]


def complete_cards(characters: QuerySet[Any]) -> None:
    """Fill the new fields of stored characters. Their notes keep every word."""
    carnevale = characters.filter(ruleset="carnevale").exclude(notes="", abilities="")
    for pk in list(carnevale.values_list("pk", flat=True)):
        character = characters.get(pk=pk)
        found = fields_in(f"{character.notes}\n{character.abilities}") | _experts(character)
        if found:
            characters.filter(pk=pk).update(**found)
        weapons = list(character.weapons.order_by("position", "pk"))
        texts = weapon_abilities_in(character.notes, [weapon.name for weapon in weapons])
        for weapon, text in zip(weapons, texts, strict=True):
            if text and not weapon.abilities:
                character.weapons.filter(pk=weapon.pk).update(abilities=text)


def _experts(character: Any) -> dict[str, Any]:
    """A number that rolls already used stays, and text that disagrees moves to the notes."""
    named = experts_in(character.abilities)
    overruled = [
        entry.written
        for entry in read_abilities(character.abilities).applied
        if entry.key in named and getattr(character, entry.key) not in (0, named[entry.key])
    ]
    notes = "\n".join(filter(None, (character.notes, *overruled)))
    if not named or len(notes) > NOTES_LENGTH:
        return {}
    dice = {field: getattr(character, field) or x for field, x in named.items()}
    return dice | {"abilities": without_experts(character.abilities), "notes": notes}
