"""An exchange as JSON. Stored rolls outlive releases, so the format carries its version."""

from dataclasses import asdict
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

VERSION = 1


def to_json(state: Exchange) -> dict[str, Any]:
    return {"version": VERSION, **asdict(state)}


def from_json(stored: dict[str, Any]) -> Exchange:
    if stored["version"] != VERSION:
        raise ValueError(f"Unknown version of a stored exchange: {stored['version']!r}")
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
