"""What a roll's odds depend on, as a short text that rolls with the same odds share.

Writing one works out no odds, so it is cheap inside the write lock. The texts are stored, so their
form cannot change:

    n DICE,DIFFICULTY,PRIMARY,SPECIALTY,NEEDED,MUST_EXCEED
    c POOL, or `f` to add the roll against Fear, or `a` or `d` to add the defender's by C19's rule

A POOL is DICE,TARGET,REROLLS,REROLL_DESTINY,HAS_DESTINY,FORCED_REROLLS,MOST_ACES.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from django.core.exceptions import ValidationError

from rolls.engine import narrative
from rolls.engine.carnevale import MAX_DICE, Kind
from rolls.engine.errors import RuleError
from rolls.engine.house_rules import HouseRules
from rolls.engine.narrative import Terms
from rolls.engine.odds import CarnevaleQuestion, Pool, carnevale_odds, narrative_odds

LENGTH = 60
REMEMBERED = 16_384
_POOL = r" [0-9]{1,2},-?[0-9]{1,2}(,[0-9]{1,2}){5}"
_FORM = re.compile(rf"n [0-9]{{1,2}}(,[0-9]{{1,2}}){{5}}|c{_POOL}|[fad]{_POOL}{_POOL}")


def of_narrative(dice: int, terms: Terms) -> str:
    asked = (terms.difficulty, terms.primary, terms.specialty, terms.needed)
    return f"n {_joined(dice, *asked, terms.rules.must_exceed)}"


def of_carnevale(question: CarnevaleQuestion) -> str:
    """For a question in which nothing has been thrown yet."""
    pool = question.pool
    if question.kind is Kind.OPPOSED and question.against:
        return f"{question.rules.opposed[0]} {_written(pool)} {_written(question.against)}"
    if pool.freed_by:
        return f"f {_written(pool)} {_written(pool.freed_by)}"
    return f"c {_written(pool)}"


@lru_cache(REMEMBERED)
def chances_of(text: str) -> Mapping[str, float]:
    question = _read(text)
    if isinstance(question, CarnevaleQuestion):
        return {outcome: float(p) for outcome, p in carnevale_odds(question).outcomes.items()}
    return {outcome: float(p) for outcome, p in narrative_odds(*question).outcomes.items()}


def validate_question(text: str) -> None:
    """A campaign's file can be edited, and one bad text would break the statistics page."""
    try:
        _read(text)
    except (RuleError, ValueError) as error:
        raise ValidationError("Not a question about odds.") from error


def _joined(*numbers: int) -> str:
    return ",".join(f"{number:d}" for number in numbers)


def _written(pool: Pool) -> str:
    rerolls, forced = min(pool.rerolls, MAX_DICE), min(pool.forced_rerolls, MAX_DICE)
    most = MAX_DICE if pool.most_aces is None else pool.most_aces
    destiny = (pool.reroll_destiny, pool.has_destiny)
    return _joined(pool.dice, pool.target, rerolls, *destiny, forced, most)


def _read(text: str) -> CarnevaleQuestion | tuple[int, Terms]:
    if not _FORM.fullmatch(text):
        raise ValueError(text)
    letter, *groups = text.split()
    numbers = [[*map(int, group.split(","))] for group in groups]
    if letter == "n":
        dice, difficulty, primary, specialty, needed, must_exceed = numbers[0]
        rules = HouseRules(must_exceed=bool(must_exceed))
        terms = Terms(difficulty, bool(primary), specialty, needed, rules=rules)
        return narrative.pool_size(dice), terms
    pool, *others = (_pool(*each) for each in numbers)
    if letter in "cf":
        return CarnevaleQuestion(Kind.BASIC, replace(pool, freed_by=next(iter(others), None)))
    rules = HouseRules(opposed="dice" if letter == "d" else "aces")
    return CarnevaleQuestion(Kind.OPPOSED, pool, others[0], rules=rules)


def _pool(*numbers: int) -> Pool:
    dice, target, rerolls, reroll_destiny, has_destiny, forced, most = numbers
    return Pool(
        dice,
        target,
        rerolls,
        bool(reroll_destiny),
        has_destiny=bool(has_destiny),
        forced_rerolls=forced,
        most_aces=most if most < MAX_DICE else None,
    )
