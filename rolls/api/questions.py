"""What `resolve` and `odds` accept: one schema for each kind of roll, with only its own fields."""

from typing import Annotated, Literal

from pydantic import Discriminator, Field, Tag

from campaigns.api.schemas import Strict
from characters.sheet import RATING, STARTING_POINTS, WEAPON_MODIFIER
from rolls.engine import carnevale, narrative
from rolls.engine.dice import SIDES
from rolls.engine.house_rules import HouseRules, KarmaRule, OpposedRule
from rolls.engine.odds.extended import MAX_MISSING, MAX_ROLLS_LEFT

Face = Annotated[int, Field(ge=1, le=SIDES)]
CarnevaleFaces = Annotated[list[Face], Field(max_length=carnevale.MAX_DICE)]
CarnevaleDice = Annotated[int, Field(ge=0, le=carnevale.MAX_DICE)]
WeaponDamage = Annotated[int, Field(ge=WEAPON_MODIFIER[0], le=WEAPON_MODIFIER[1])]
Damage = Annotated[int, Field(ge=0, le=STARTING_POINTS[1], description="Incoming Damage.")]
Rating = Annotated[int, Field(ge=RATING[0], le=RATING[1])]


class Carnevale(Strict):
    ruleset: Literal["carnevale"]
    target: int = Field(carnevale.DEFAULT_TARGET, ge=carnevale.TARGETS[0], le=carnevale.TARGETS[-1])


class CarnevaleThrow(Carnevale):
    faces: CarnevaleFaces = Field(description="The Destiny die comes first.")


class BasicThrow(CarnevaleThrow):
    kind: Literal["basic"]


class MagicThrow(CarnevaleThrow):
    kind: Literal["magic"]


class OpposedThrow(CarnevaleThrow):
    kind: Literal["opposed"]
    against: CarnevaleFaces = Field(description="The defender's faces.")


class AttackThrow(CarnevaleThrow):
    kind: Literal["attack"]
    weapon_damage: WeaponDamage = 0


class ProtectionThrow(CarnevaleThrow):
    kind: Literal["protection"]
    damage: Damage


class CarnevalePool(Carnevale):
    dice: CarnevaleDice
    rerolls: CarnevaleDice = Field(0, description="How many failed ordinary dice are re-rolled.")


class BasicPool(CarnevalePool):
    kind: Literal["basic"]


class MagicPool(CarnevalePool):
    kind: Literal["magic"]


class CarnevaleHouseRules(Strict):
    opposed: OpposedRule = "aces"


class OpposedPool(CarnevalePool):
    kind: Literal["opposed"]
    against_dice: CarnevaleDice
    house_rules: CarnevaleHouseRules = CarnevaleHouseRules()


class AttackPool(CarnevalePool):
    kind: Literal["attack"]
    weapon_damage: WeaponDamage = 0
    protection_dice: CarnevaleDice | None = Field(None, description="Give it to get `life_lost`.")


class ProtectionPool(CarnevalePool):
    kind: Literal["protection"]
    damage: Damage


class NarrativeHouseRules(Strict):
    must_exceed: bool = False
    karma: KarmaRule = "one"


class Narrative(Strict):
    ruleset: Literal["narrative"]
    difficulty: int = Field(
        narrative.DEFAULT_DIFFICULTY, ge=narrative.DIFFICULTIES[0], le=narrative.DIFFICULTIES[-1]
    )
    primary: bool = False
    specialty: Rating = 0
    needed: int = Field(1, ge=1, le=narrative.MAX_NEEDED)
    wager: Rating = Field(0, description="Already counted among the dice.")
    house_rules: NarrativeHouseRules = NarrativeHouseRules()

    def terms(self) -> narrative.Terms:
        rules = HouseRules(must_exceed=self.house_rules.must_exceed, karma=self.house_rules.karma)
        return narrative.Terms(
            self.difficulty, self.primary, self.specialty, self.needed, self.wager, rules
        )


class NarrativeThrow(Narrative):
    faces: list[Face] = Field(min_length=narrative.MIN_DICE, max_length=narrative.MAX_DICE)


class ExtendedGoal(Strict):
    needed: int = Field(ge=1, le=MAX_MISSING)
    max_rolls: int | None = Field(None, ge=1, le=MAX_ROLLS_LEFT)
    ends_on_botch: bool = False


class NarrativePool(Narrative):
    dice: int = Field(ge=narrative.MIN_DICE, le=narrative.MAX_DICE)
    extended: ExtendedGoal | None = Field(None, description="Give it to get `finish`.")


def _ruleset(body: object) -> str | None:
    ruleset = body.get("ruleset") if isinstance(body, dict) else None
    return ruleset if isinstance(ruleset, str) else None


# A function rather than a field's name: OpenAPI cannot map a name to a second choice, by kind.
BY_RULESET = Discriminator(
    _ruleset,
    custom_error_type="union_tag_unknown",
    custom_error_message="Input should be 'carnevale' or 'narrative'",
    custom_error_context={"discriminator": "ruleset"},
)
BY_KIND = Discriminator("kind")

Throw = Annotated[
    Annotated[
        BasicThrow | OpposedThrow | AttackThrow | MagicThrow | ProtectionThrow,
        BY_KIND,
        Tag("carnevale"),
    ]
    | Annotated[NarrativeThrow, Tag("narrative")],
    BY_RULESET,
    Field(examples=[{"ruleset": "carnevale", "kind": "basic", "faces": [10, 8, 2]}]),
]
Question = Annotated[
    Annotated[
        BasicPool | OpposedPool | AttackPool | MagicPool | ProtectionPool, BY_KIND, Tag("carnevale")
    ]
    | Annotated[NarrativePool, Tag("narrative")],
    BY_RULESET,
    Field(examples=[{"ruleset": "narrative", "dice": 5, "difficulty": 6}]),
]
