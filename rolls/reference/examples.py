"""Chosen faces, read by the real engine, so that no example can drift from the rules."""

from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from characters.models import TraitKind
from rolls.engine.carnevale import Kind
from rolls.engine.exchange.state import (
    Attack,
    Blow,
    Declaration,
    Exchange,
    Fighter,
    Side,
    Spell,
    Weapon,
    protection_against,
)
from rolls.engine.narrative import Terms
from rolls.odds.samples import Sample, exchange_sample, narrative_sample, played
from rolls.plans.narrative import Part

OTTAVIA = Fighter(1, "Ottavia", rating=3, will=4)
BRUNO = Fighter(2, "Bruno", rating=3)


def examples() -> dict[str, Sample]:
    """By the number of the rule that each illustrates."""
    return _narrative() | _carnevale()


def _narrative() -> dict[str, Sample]:
    dexterity = Part(TraitKind.ATTRIBUTE, 3, _("Dexterity"))
    wager, belief = Part("wager", 1), _("Nobody is left behind")
    return {
        "N1": narrative_sample(
            [9, 7, 4, 3, 2], Terms(), dexterity, Part(TraitKind.SECONDARY, 2, _("Stealth"))
        ),
        "N3": narrative_sample([7, 6, 2], Terms(difficulty=7)),
        "N4": narrative_sample([10, 8, 3], Terms(primary=True)),
        "N5": narrative_sample([8, 4, 1, 1], Terms(specialty=2)),
        "N6": narrative_sample([9, 7, 1, 3], Terms()),
        "N8": narrative_sample([10, 5, 2], Terms()),
        "N9": narrative_sample([7, 1, 1], Terms()),
        "N12": narrative_sample([5, 4, 3, 2], Terms(wager=1), dexterity, wager, belief=belief),
        "N13": narrative_sample([9, 8, 4, 2], Terms(needed=3)),
    }


def _carnevale() -> dict[str, Sample]:
    basic = Exchange(Kind.BASIC, (Side(OTTAVIA),), "dexterity")
    opposed = Exchange(Kind.OPPOSED, (Side(OTTAVIA), Side(BRUNO)), "mind")
    rapier = Attack(Weapon(_("Rapier"), damage=1), damage=1, penetration=0, victim=BRUNO)
    attack = Exchange(Kind.ATTACK, (Side(OTTAVIA),), "attack", BRUNO.rating, attack=rapier)
    magic = Exchange(Kind.MAGIC, (Side(OTTAVIA),), "mind", 6, spell=Spell(_("Veil of mist"), 1, 6))

    def declaring(declared: Declaration) -> Exchange:
        return basic.with_side(0, Side(OTTAVIA, declared))

    return {
        "C2": _showing(basic, 4, 7, 6),
        "C4": _showing(declaring(Declaration(modifier=-3))),
        "C5": _showing(basic, 10, 8, 2),
        "C6": _showing(declaring(Declaration(rerolls=1)), 3, 2, 5, 9),
        "C16": _showing(opposed, 7, 8, 9, 3, 8, 2),
        "C17": _showing(opposed, 1, 8, 4, 9, 2, 5),
        "C19": _showing(replace(opposed, opposed_rule="dice"), 8, 3, 2, 9, 4),
        "C20": _showing(protection_against(Blow(damage=3), BRUNO), 7, 9, 2),
        "C22": _showing(attack, 5, 4, 2),
        "C24": _showing(magic, 1, 4, 5),
        "C26": _showing(declaring(Declaration(will=2)), 2, 5, 3, 8, 7),
    }


def _showing(state: Exchange, *faces: int) -> Sample:
    script = iter(faces)
    return exchange_sample(played(state, lambda count: tuple(islice(script, count))))
