"""`matchup`: the odds of one character's action on another. No login, and nothing stored."""

from typing import Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Body, Router
from pydantic import BaseModel, ConfigDict, Field

from campaigns import limits
from campaigns.api.schemas import OPEN_ERRORS, Strict
from campaigns.errors import Refused
from characters.sheet import WeaponLine
from rolls.api.calculator import Chance, as_text
from rolls.api.described import DescribedCharacter
from rolls.api.questions import CarnevaleHouseRules
from rolls.odds.matchup import Action, matchup

router = Router(tags=["Dice"])

Stated = Literal["contact", "charge", "above", "outnumbered", "opportunity", "cover"]
EXAMPLE: dict[str, Any] = {
    "attacker": {"attack": 4, "weapons": [{"name": "Stiletto", "abilities": "Poisoned"}]},
    "defender": {"dexterity": 5, "protection": 3, "abilities": "Parry (2)"},
    "weapon": 0,
    "situation": ["contact"],
}


class MatchupQuestion(Strict):
    model_config = ConfigDict(json_schema_extra={"examples": [EXAMPLE]})

    attacker: DescribedCharacter
    defender: DescribedCharacter
    action: Action = "combat"
    weapon: int | None = Field(
        None, ge=0, description="A position in the attacker's `weapons`. Left out: Unarmed."
    )
    situation: list[Stated] = Field([], max_length=20, description="Read only for `combat`.")
    house_rules: CarnevaleHouseRules = CarnevaleHouseRules()

    def weapon_line(self) -> WeaponLine | None:
        weapons = self.attacker.weapons
        if self.weapon is None:
            return None
        if self.weapon >= len(weapons):
            message = _("The attacker has no such weapon. Positions start at 0.")
            raise Refused(message, field="weapon")
        return weapons[self.weapon].line()


class MatchupOdds(BaseModel):
    outcomes: dict[str, Chance] = Field(description="The attacker's.")
    life_lost: dict[str, Chance] = Field(description="By the defender, poison included.")
    attacker_life: dict[str, Chance] = Field(description="The change to the attacker's Life.")
    stunned: Chance


@router.post(
    "/matchup",
    response={200: MatchupOdds, **OPEN_ERRORS},
    summary="Exact odds of one Carnevale character's action on another",
)
def matchup_odds(request: HttpRequest, asked: Body[MatchupQuestion]) -> MatchupOdds:
    limits.count(limits.ODDS, limits.address_of(request))
    odds = matchup(
        asked.attacker.sheet(_("Attacker")),
        asked.defender.sheet(_("Defender")),
        asked.action,
        asked.weapon_line(),
        asked.situation,
        asked.house_rules.opposed,
    ).odds
    return MatchupOdds(
        outcomes=as_text(odds.outcomes),
        life_lost=as_text(odds.life_lost) if odds.life_lost else {"0": "1"},
        attacker_life=as_text(odds.roller_life),
        stunned=str(odds.stunned),
    )
