"""An exchange as JSON. Stored rolls outlive releases, so the format carries its version."""

from collections.abc import Callable
from typing import Any

from rolls.engine.carnevale import Kind
from rolls.engine.exchange.state import (
    Attack,
    Blow,
    Declaration,
    Exchange,
    Fighter,
    Need,
    Offer,
    Side,
    Spell,
    Weapon,
)

UPGRADES: tuple[Callable[[dict[str, Any]], dict[str, Any]], ...] = ()
"""One step for each older version. The first takes version 1 to 2."""
VERSION = len(UPGRADES) + 1

_FIELDS: dict[type, tuple[str, ...]] = {
    Exchange: (
        *("kind", "sides", "stat", "target", "opposed_rule"),
        *("attack", "spell", "blow", "offer", "cancelled"),
    ),
    Side: ("fighter", "declared", "next", "thrown", "rerolled", "second_faces"),
    Fighter: ("id", "name", "rating", "stunned", "will", "expertise"),
    Declaration: (
        *("will", "modifier", "cover"),
        *("rerolls", "reroll_source", "reroll_destiny", "by_hand"),
    ),
    Attack: ("weapon", "damage", "penetration", "ranged", "victim", "of_opportunity"),
    Weapon: ("name", "range", "evasion", "damage", "penetration"),
    Spell: ("name", "cost", "difficulty", "effect"),
    Blow: ("damage", "penetration", "direct", "source"),
}


def to_json(state: Exchange) -> dict[str, Any]:
    return {"version": VERSION, **_written(state)}


def from_json(stored: dict[str, Any]) -> Exchange:
    stored = _upgraded(stored)
    return Exchange(
        kind=Kind(stored["kind"]),
        sides=tuple(_side(side) for side in stored["sides"]),
        stat=stored["stat"],
        target=stored["target"],
        opposed_rule=stored["opposed_rule"],
        attack=_attack(stored["attack"]),
        spell=Spell(**stored["spell"]),
        blow=Blow(**stored["blow"]),
        offer=Offer(stored["offer"]),
        cancelled=stored["cancelled"],
    )


def _written(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return tuple(map(_written, value))
    for shape, names in _FIELDS.items():
        if isinstance(value, shape):
            return {name: _written(getattr(value, name)) for name in names}
    return value


def _upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    version = stored["version"]
    if version not in range(1, len(UPGRADES) + 2):
        raise ValueError(f"Unknown version of a stored exchange: {version!r}")
    for step in UPGRADES[int(version) - 1 :]:
        stored = step(stored)
    return stored


def _side(stored: dict[str, Any]) -> Side:
    return Side(
        fighter=Fighter(**stored["fighter"]),
        declared=Declaration(**stored["declared"]),
        next=Need(stored["next"]) if stored["next"] else None,
        thrown=tuple(stored["thrown"]),
        rerolled=tuple(stored["rerolled"]),
        second_faces=tuple(stored["second_faces"]),
    )


def _attack(stored: dict[str, Any]) -> Attack:
    victim = Fighter(**stored["victim"]) if stored["victim"] else None
    return Attack(**{**stored, "weapon": Weapon(**stored["weapon"]), "victim": victim})
