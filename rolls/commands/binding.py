"""From a parsed line and a sheet to the order that a roll form would have made."""

import re
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from campaigns.errors import Refused
from campaigns.models import Campaign, Ruleset, Visibility
from campaigns.models.log import LABEL_LENGTH
from characters.models import Character, Trait, TraitKind
from characters.sheet import NUMBER_LIMITS, RATING
from characters.stage import default_visibility
from rolls.commands.refusals import refusal
from rolls.engine import carnevale, grammar, narrative
from rolls.engine.errors import RuleError
from rolls.engine.exchange.state import Declaration
from rolls.engine.grammar import Command
from rolls.plans.carnevale import CarnevaleOrder
from rolls.plans.narrative import NarrativeOrder

Order = NarrativeOrder | CarnevaleOrder

OPTIONS: dict[str, tuple[str, ...]] = {
    Ruleset.NARRATIVE: ("target", "primary", "specialty", "wager", "needs"),
    Ruleset.CARNEVALE: ("target", "will", "reroll"),
}
ROLL_IN_LABEL = re.compile(r"[0-9]@[0-9]")
TARGET_IN_LABEL = re.compile(r"(?<!\S)(?:@|>=) ?[0-9]+\b")


@dataclass
class Binder:
    """Reads lines for one roller. `meant` holds the trait that each word was taken for."""

    campaign: Campaign
    character: Character | None = None
    ruleset: str = ""
    visibility: str = ""
    """What was chosen for this roller, if anything was."""
    carried_visibility: str = Visibility.PUBLIC
    """What was chosen with another roller in mind. It does not hold for one who is off stage."""
    meant: dict[str, Trait] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.ruleset = self._settled_ruleset()
        self.traits = list(self.character.traits.all()) if self.character else []

    def order(self, text: str, *, just_typed: bool = False) -> Order:
        """A person who has `just_typed` the line is also asked about a label that looks wrong."""
        try:
            # A saved line keeps to its own words, so that no new trait changes how it is read.
            command = grammar.parse(text, self.meant or [trait.name for trait in self.traits])
            self._check(command)
            if just_typed:
                _check_label(command)
            bind = self._carnevale if self.ruleset == Ruleset.CARNEVALE else self._narrative
            return replace(bind(command), visibility=self.visibility_of(text))
        except RuleError as error:
            raise refusal(error) from error

    def visibility_of(self, text: str) -> str:
        """A command such as /gmroll overrules what was chosen, but never uncovers a secret roll."""
        usual = self.visibility or default_visibility(
            self.character, otherwise=self.carried_visibility
        )
        asked = grammar.asked_visibility(text)
        if not asked or usual == Visibility.SECRET:
            return usual
        return default_visibility(self.character, otherwise=asked)

    def _settled_ruleset(self) -> str:
        if self.character and self.ruleset not in ("", self.character.ruleset):
            message = _("%(name)s uses the other rule set.") % {"name": self.character}
            raise Refused(message, field="ruleset")
        if chosen := self.character.ruleset if self.character else self.ruleset:
            return chosen
        if len(self.campaign.rulesets) > 1:
            message = _("This campaign uses both rule sets. Name one, or a character.")
            raise Refused(message, field="ruleset")
        return self.campaign.rulesets[0]

    def _check(self, command: Command) -> None:
        if len(command.label) > LABEL_LENGTH:
            raise RuleError("label_too_long", limit=LABEL_LENGTH)
        for option, word in command.words.items():
            if option not in OPTIONS[self.ruleset]:
                raise RuleError("other_rule_set", word=word)
        names = [part.value for part in command.pool if isinstance(part.value, str)]
        if names and self.character is None:
            raise RuleError("trait_needs_character", name=names[0])

    def _narrative(self, command: Command) -> NarrativeOrder:
        rolled, numbers = [], []
        for part in command.pool:
            if isinstance(part.value, int):
                numbers.append(part.sign * part.value)
            elif part.sign > 0:
                rolled.append(self._trait(part.value, self.traits).pk)
            else:
                numbers.append(-self._trait(part.value, self.traits).rating)
        dice = numbers.pop(0) if not rolled and numbers[0] > 0 else 0
        beside, specialty = None, command.specialty
        if isinstance(specialty, str):
            specialties = [each for each in self.traits if each.kind == TraitKind.SPECIALTY]
            beside, specialty = self._trait(specialty, specialties).pk, None
        return NarrativeOrder(
            character_id=self.character.pk if self.character else None,
            trait_ids=tuple(rolled),
            beside_id=beside,
            dice=dice,
            modifier=sum(numbers),
            difficulty=narrative.DEFAULT_DIFFICULTY if command.target is None else command.target,
            primary=command.primary,
            specialty=_within(command, "specialty", specialty, *RATING),
            needed=_within(command, "needs", command.needs, 1, narrative.MAX_NEEDED),
            wager=_within(command, "wager", command.wager, *NUMBER_LIMITS["conviction"]),
            label=command.label,
        )

    def _trait(self, word: str, traits: list[Trait]) -> Trait:
        if self.meant.get(word) not in traits:
            self.meant[word] = grammar.find_name(word, {trait.name: trait for trait in traits})
        return self.meant[word]

    def _carnevale(self, command: Command) -> CarnevaleOrder:
        stat, numbers = "", []
        for part in command.pool:
            if isinstance(part.value, int):
                numbers.append(part.sign * part.value)
                continue
            named = grammar.find_name(part.value, grammar.STAT_NAMES)
            if stat or part.sign < 0:
                raise RuleError("one_stat_only")
            stat = named
        dice = numbers.pop(0) if not stat and numbers[0] >= 0 else 0
        target = command.target
        if target is not None:
            _within(command, "target", target, carnevale.TARGETS[0], carnevale.TARGETS[-1])
        return CarnevaleOrder(
            character_id=self.character.pk if self.character else None,
            stat=stat,
            dice=dice,
            target=target,
            declared=Declaration(
                will=command.will or 0,
                modifier=sum(numbers),
                rerolls=_within(command, "reroll", command.reroll, 0, carnevale.MAX_DICE),
            ),
            label=command.label,
        )


def _check_label(command: Command) -> None:
    if ROLL_IN_LABEL.search(command.label):
        raise RuleError("second_roll")
    if command.target is None and (target := TARGET_IN_LABEL.search(command.label)):
        raise RuleError("target_in_label", text=target[0])


def _within(command: Command, option: str, value: int | None, low: int, high: int) -> int:
    """An option that is left out takes its lowest value."""
    if value is not None and not low <= value <= high:
        raise RuleError("option_out_of_range", word=command.words[option], low=low, high=high)
    return low if value is None else value
