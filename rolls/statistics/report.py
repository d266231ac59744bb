"""The sums behind the statistics page. The database does the adding up, in one pass."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Aggregate, Count, Sum

from campaigns.models import Membership
from campaigns.visibility import is_readable
from characters.access import known_characters
from rolls.engine import carnevale, narrative
from rolls.engine.dice import FACES
from rolls.models import Tally
from rolls.models.tally import CERTAIN
from rolls.statistics.questions import chances_of
from rolls.statistics.tally import digit

OUTCOMES = {str(outcome) for outcome in (*carnevale.Outcome, *narrative.Outcome)}


class StringConcat(Aggregate):
    """A group's texts end to end. Django 5.2 has this for PostgreSQL only."""

    function = "STRING_AGG"
    template = "%(function)s(%(expressions)s, '')"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


@dataclass
class Luck:
    """One roller's outcomes, beside the sum of the chances that each had."""

    rolled: Counter[str] = field(default_factory=Counter)
    expected: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))


@dataclass(frozen=True, slots=True)
class Report:
    luck: dict[tuple[str, int | None], Luck]
    """By rule set and character. Dice of no character that the member knows of come under None."""
    names: dict[int, str]
    faces: list[int]


def campaign_report(member: Membership) -> Report:
    names = dict(known_characters(member).values_list("pk", "name"))
    tallies = Tally.objects.filter(is_readable(member, "entry__"), entry__voided_at=None)
    groups = tallies.values("ruleset", "character", "outcome", "question").annotate(
        rolls=Count("*"),
        # Counting digits in one long text takes half the time of ten sums in the database.
        digits=StringConcat("faces"),
        **{f"expected_{outcome}": Sum(outcome) for outcome in OUTCOMES},
    )
    luck: defaultdict[tuple[str, int | None], Luck] = defaultdict(Luck)
    for group in groups:
        if group["outcome"]:
            who = group["character"] if group["character"] in names else None
            record = luck[group["ruleset"], who]
            record.rolled[group["outcome"]] += group["rolls"]
            chances = chances_of(group["question"]) if group["question"] else {}
            for outcome in OUTCOMES:
                stored = group[f"expected_{outcome}"] / CERTAIN
                record.expected[outcome] += stored + group["rolls"] * chances.get(outcome, 0)
    digits = "".join(group["digits"] for group in groups)
    return Report(dict(luck), names, [digits.count(digit(face)) for face in FACES])
