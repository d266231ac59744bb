"""`resolve` and `odds`: no login, and nothing stored."""

from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from typing import Annotated, Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Body, Router
from pydantic import BaseModel, Field

from campaigns import limits
from campaigns.api.schemas import OPEN_ERRORS
from campaigns.errors import Refused
from rolls.api import questions
from rolls.engine import carnevale, narrative, odds
from rolls.engine.extended import Goal
from rolls.engine.house_rules import HouseRules

router = Router(tags=["Dice"])

Chance = Annotated[str, Field(description="An exact fraction.", examples=["27/125"])]


class CarnevaleResult(BaseModel):
    outcome: carnevale.Outcome
    aces: int
    damage: int = Field(0, description="Dealt by an attack, or left after Protection.")


class NarrativeResult(BaseModel):
    outcome: narrative.Outcome
    successes: int
    botches: int
    grade: narrative.Grade | None
    flourish: bool
    karma: int
    conviction_lost: int


class Odds(BaseModel):
    outcomes: dict[str, Chance]
    karma: Chance = "0"
    finish: Chance = "0"
    life_lost: dict[str, Chance] = {}


@router.post(
    "/resolve",
    response={200: CarnevaleResult | NarrativeResult, **OPEN_ERRORS},
    exclude_unset=True,
    summary="Read given faces",
)
def resolve(request: HttpRequest, throw: Body[questions.Throw]) -> dict[str, Any]:
    limits.count(limits.ODDS, limits.address_of(request))
    if isinstance(throw, questions.NarrativeThrow):
        _check_wager(throw.wager, len(throw.faces))
        return asdict(narrative.resolve(throw.faces, throw.terms()))

    against = throw.against if isinstance(throw, questions.OpposedThrow) else []
    reading = carnevale.read(throw.faces, throw.target, against=against)
    result = asdict(reading)
    if isinstance(throw, questions.AttackThrow):
        result["damage"] = carnevale.strike(reading, throw.weapon_damage).damage
    elif isinstance(throw, questions.ProtectionThrow):
        result |= asdict(carnevale.protect(reading, throw.damage))
        if not carnevale.calls_for_protection(throw.damage):
            result["damage"] = 0
    return result


@router.post(
    "/odds", response={200: Odds, **OPEN_ERRORS}, exclude_unset=True, summary="Exact odds of a roll"
)
def exact_odds(request: HttpRequest, question: Body[questions.Question]) -> dict[str, Any]:
    limits.count(limits.ODDS, limits.address_of(request))
    if isinstance(question, questions.NarrativePool):
        return _narrative_odds(question)
    answer = odds.carnevale_odds(_carnevale_question(question))
    reply = {"outcomes": as_text(answer.outcomes)}
    if answer.life_lost is not None:
        reply["life_lost"] = as_text(answer.life_lost)
    return reply


def _narrative_odds(asked: questions.NarrativePool) -> dict[str, Any]:
    _check_wager(asked.wager, asked.dice)
    answer = odds.narrative_odds(asked.dice, asked.terms())
    reply = {"outcomes": as_text(answer.outcomes), "karma": str(answer.karma)}
    if asked.extended:
        goal = Goal(**asked.extended.model_dump())
        reply["finish"] = str(odds.chance_of_finishing(asked.dice, asked.terms(), goal))
    return reply


def _carnevale_question(asked: questions.CarnevalePool) -> odds.CarnevaleQuestion:
    pool = odds.Pool(asked.dice, asked.target, asked.rerolls)
    match asked:
        case questions.OpposedPool():
            defender = odds.Pool(asked.against_dice, asked.target)
            rules = HouseRules(opposed=asked.house_rules.opposed)
            return odds.CarnevaleQuestion(carnevale.Kind.OPPOSED, pool, defender, rules=rules)
        case questions.AttackPool(protection_dice=int(dice)):
            return odds.CarnevaleQuestion(
                carnevale.Kind.ATTACK, pool, odds.Pool(dice), weapon_damage=asked.weapon_damage
            )
        case questions.ProtectionPool():
            return odds.CarnevaleQuestion(carnevale.Kind.PROTECTION, pool, damage=asked.damage)
    return odds.CarnevaleQuestion(carnevale.Kind.BASIC, pool)


def _check_wager(wager: int, dice: int) -> None:
    if wager > dice:
        raise Refused(
            _("The wager is counted among the dice, so it cannot exceed them."), field="wager"
        )


def as_text(chances: Mapping[Any, Fraction]) -> dict[str, str]:
    return {str(key): str(chance) for key, chance in chances.items()}
