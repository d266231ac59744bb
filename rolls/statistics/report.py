"""The sums behind the statistics page. The database does the adding up, in one pass."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.db.models import Count, Sum, Value
from django.db.models.functions import Length, Replace

from campaigns.models import Membership
from campaigns.visibility import is_readable
from characters.access import known_characters
from rolls.engine import carnevale, narrative
from rolls.engine.dice import FACES
from rolls.models import Tally
from rolls.models.tally import CERTAIN
from rolls.statistics.tally import digit

OUTCOMES = {str(outcome) for outcome in (*carnevale.Outcome, *narrative.Outcome)}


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
    groups = tallies.values("ruleset", "character", "outcome").annotate(
        rolls=Count("*"),
        dice=Sum(Length("faces")),
        **{f"expected_{outcome}": Sum(outcome) for outcome in OUTCOMES},
        **{f"not_{face}": Sum(Length(Replace("faces", Value(digit(face))))) for face in FACES},
    )
    luck: defaultdict[tuple[str, int | None], Luck] = defaultdict(Luck)
    faces = dict.fromkeys(FACES, 0)
    for group in groups:
        for face in FACES:
            faces[face] += group["dice"] - group[f"not_{face}"]
        if group["outcome"]:
            who = group["character"] if group["character"] in names else None
            record = luck[group["ruleset"], who]
            record.rolled[group["outcome"]] += group["rolls"]
            for outcome in OUTCOMES:
                record.expected[outcome] += group[f"expected_{outcome}"] / CERTAIN
    return Report(dict(luck), names, list(faces.values()))
