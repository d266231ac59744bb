"""The rules page as plain values: each rule with its example, its outcomes and its abilities."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.models import Ruleset
from rolls.engine.abilities.table import ABILITIES
from rolls.engine.named_actions import CHOSEN_ACTIONS, NAMED_ACTIONS
from rolls.odds.names import outcome_name
from rolls.odds.samples import Sample
from rolls.reference import carnevale, narrative
from rolls.reference.abilities import WORDINGS, Wording, action_name, general_meaning, general_name
from rolls.reference.examples import examples
from rolls.reference.rule import Rule

GAMES = {Ruleset.NARRATIVE: narrative.CHAPTERS, Ruleset.CARNEVALE: carnevale.CHAPTERS}
ABILITIES_IN_GENERAL = "C29"
"""An ability is listed here while its own rule is not on the page."""
DISPEL = "C58"


@dataclass(frozen=True, slots=True)
class ListedAbility:
    key: str
    name: str
    with_x: str
    meaning: str
    wording: Wording
    on_weapon: bool
    rule: str


@dataclass(frozen=True, slots=True)
class Panel:
    rule: Rule
    sample: Sample | None
    abilities: list[ListedAbility]

    @property
    def outcomes(self) -> list[tuple[str, str]]:
        return [(outcome_name(each), str(text)) for each, text in self.rule.outcomes.items()]


def listed_abilities() -> list[ListedAbility]:
    """Everything in the engine's table, in its order."""
    numbers = {rule.number for chapter in carnevale.CHAPTERS for rule in chapter.rules}
    return [
        ListedAbility(
            key,
            ability.name,
            general_name(key),
            general_meaning(key),
            WORDINGS[key],
            ability.on_weapon,
            ability.rule if ability.rule in numbers else ABILITIES_IN_GENERAL,
        )
        for key, ability in ABILITIES.items()
    ]


def listed_actions() -> list[tuple[str, str]]:
    """The number of each action's rule, and its name."""
    rules = {key: NAMED_ACTIONS[key].rule for key in CHOSEN_ACTIONS} | {"dispel": DISPEL}
    return [(rule, action_name(key)) for key, rule in rules.items()]


def chapters_by_game(
    abilities: Sequence[ListedAbility],
) -> dict[Ruleset, list[tuple[str, list[Panel]]]]:
    samples = examples()

    def panel(rule: Rule) -> Panel:
        own = [ability for ability in abilities if ability.rule == rule.number]
        return Panel(rule, samples.get(rule.number), own)

    return {
        ruleset: [(str(chapter.title), list(map(panel, chapter.rules))) for chapter in chapters]
        for ruleset, chapters in GAMES.items()
    }
