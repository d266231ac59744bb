"""A campaign's statistics in words and bars."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from campaigns.models import Ruleset
from rolls.engine import carnevale, narrative
from rolls.engine.dice import FACES
from rolls.odds.answer import ChartRow
from rolls.odds.bar import Strip, strip
from rolls.odds.figures import decimal, length, percent
from rolls.odds.names import outcome_name
from rolls.statistics.fairness import FEWEST_DICE, chance_of_being_this_uneven
from rolls.statistics.report import Luck, Report

OUTCOMES: dict[str, Sequence[carnevale.Outcome | narrative.Outcome]] = {
    Ruleset.NARRATIVE: list(narrative.Outcome),
    Ruleset.CARNEVALE: list(carnevale.Outcome),
}
WORTH_A_REMARK, SUSPICIOUS = 0.05, 0.001


@dataclass(frozen=True, slots=True)
class OutcomeRow:
    outcome: str
    name: str
    rolled: int
    expected: str


@dataclass(frozen=True, slots=True)
class Roller:
    name: str
    ruleset: Ruleset
    rolls: int
    rows: list[OutcomeRow]
    rolled: Strip
    expected: Strip


def rollers(report: Report) -> list[Roller]:
    """Those who roll most come first."""
    found = [
        _roller(report.names[who] if who else _("Other dice"), Ruleset(ruleset), luck)
        for (ruleset, who), luck in report.luck.items()
    ]
    return sorted(found, key=lambda roller: (-roller.rolls, roller.name))


def _roller(name: str, ruleset: Ruleset, luck: Luck) -> Roller:
    outcomes, rolls = OUTCOMES[ruleset], luck.rolled.total()
    rows = [
        OutcomeRow(each, outcome_name(each), luck.rolled[each], _expected(luck.expected[each]))
        for each in reversed(outcomes)
    ]
    rolled = strip({each: Fraction(luck.rolled[each], rolls) for each in outcomes})
    expected = strip({each: Fraction(luck.expected[each] / rolls) for each in outcomes})
    return Roller(name, ruleset, rolls, rows, rolled, expected)


def _expected(count: float) -> str:
    return f"<{decimal(0.1)}" if 0 < count < 0.1 else decimal(count)


def histogram(counts: Sequence[int]) -> list[ChartRow]:
    tallest = max(counts) or 1
    return [
        ChartRow(str(face), str(count), length(count / tallest))
        for face, count in zip(FACES, counts, strict=True)
    ]


def fairness(counts: Sequence[int]) -> str:
    chance = chance_of_being_this_uneven(counts)
    if chance is None:
        message = _("Too few dice to tell. The check needs at least %(count)d.")
        return message % {"count": FEWEST_DICE}
    if chance < SUSPICIOUS:
        return _(
            "These dice look uneven: fair dice stray this far less than once in a thousand "
            "campaigns. If it stays that way as you roll more, tell whoever runs the server."
        )
    if chance < WORTH_A_REMARK:
        message = _(
            "A little uneven, but it happens: fair dice stray this far in %(share)s of campaigns."
        )
    else:
        message = _("These dice look fair: fair dice stray this far in %(share)s of campaigns.")
    return message % {"share": percent(Fraction(chance))}
