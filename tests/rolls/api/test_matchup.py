import json
from fractions import Fraction

import pytest

from characters.exporting import as_json
from characters.selectors.sheets import sheet_of
from tests.api import Bot, blamed

pytestmark = pytest.mark.django_db

ATTACKER = {"attack": 3}
DEFENDER = {"dexterity": 5, "protection": 3, "attack": 2}


def ask(attacker=(), defender=(), **more):
    sides = {"attacker": ATTACKER | dict(attacker), "defender": DEFENDER | dict(defender)}
    return Bot().post("matchup", sides | {"situation": ["contact"]} | more)


def odds(attacker=(), defender=(), **more):
    response = ask(attacker, defender, **more)
    assert response.status_code == 200, response.content
    return response.json()


def test_every_field_of_a_character_may_be_left_out():
    assert Bot().post("matchup", {"attacker": {}, "defender": {}}).json() == {
        "outcomes": {"fumble": "0", "failure": "1", "success": "0", "critical": "0"},
        "life_lost": {"0": "1"},
        "attacker_life": {"0": "1"},
        "stunned": "0",
    }


def test_an_expert_in_the_text_overrides_its_field():
    overridden = odds({"expert_offence": 2, "abilities": "Expert Offence (1)"})
    assert overridden == odds({"expert_offence": 1}) != odds({"expert_offence": 2})


def test_an_unknown_name_or_a_missing_number_changes_nothing():
    assert odds({"abilities": "Night Hunter, Boat Crew (99)"}, {"abilities": "Parry"}) == odds()


def test_c33_berserk_needs_life_to_be_given():
    berserk = {"abilities": "Berserk"}
    assert (
        odds(berserk) == odds(berserk | {"life_left": 3}) == odds(berserk | {"life": 6}) == odds()
    )
    assert odds(berserk | {"life": 5}) == odds({"attack": 4})
    assert odds(berserk | {"life": 9, "life_left": 5}) == odds({"attack": 4})


def test_c36_hunter_helps_a_listed_weapon_unless_it_is_named_unarmed():
    def hunting(abilities, **weapon):
        return odds({"abilities": abilities, "weapons": [weapon]}, {"base": 40}, weapon=0)

    assert hunting("Hunter") == hunting("", penetration=-3)
    assert hunting("Hunter", name="Unarmed") == hunting("")


def test_the_situation_is_read_only_for_combat():
    first = {"abilities": "First Strike (2)"}
    assert odds(first, action="grapple", situation=["charge"]) == odds(action="grapple")
    assert odds(first, situation=["charge"]) == odds({"attack": 5})


def test_c47_a_grapple_stuns_on_a_critical_even_one_already_stunned():
    answer = odds(defender={"stunned": 1}, action="grapple")
    assert Fraction(answer["stunned"]) == Fraction(answer["outcomes"]["critical"]) > 0
    assert answer["life_lost"] == {"0": "1"}


def test_a_character_is_posted_as_the_export_or_the_api_gives_it(table):
    ottavia = table.carnevale_character(abilities="Parry (1), Boat Crew", keywords=["Hero"])
    ottavia.weapons.create(name="Hook", damage=1, abilities="Poisoned", position=0)
    ottavia.spells.create(name="Fog", position=0)
    ottavia.rules.create(name="Tide", text="It rises.", position=0)
    [exported] = json.loads(as_json([sheet_of(ottavia)]))["characters"]
    served = Bot(table.player).reads(f"characters/{ottavia.pk}")["sheet"]
    by_hand = odds(
        {"attack": 4, "weapons": [{"damage": 1, "abilities": "Poisoned"}]},
        {"abilities": "Parry (1)"},
        weapon=0,
    )
    assert odds(exported, served, weapon=0) == odds(served, exported, weapon=0) == by_hand


@pytest.mark.parametrize(
    ("asked", "field", "reason"),
    [
        ({"defender": {"abilities": "Parry (11)"}}, ["defender", "abilities"], "from -10 to 10"),
        (
            {"attacker": {"weapons": [{}, {"abilities": "Reload (-11)"}]}},
            ["attacker", "weapons", 1, "abilities"],
            "Reload (-11)",
        ),
        ({"attacker": {"weapons": [{"abilities": "x" * 9000}] * 3}}, ["attacker"], "too long"),
        ({"attacker": {"life": 4, "life_left": 5}}, ["attacker", "life_left"], "0 to 4"),
        ({"attacker": {"attack": 11}}, ["attacker", "attack"], "10"),
        ({"attacker": {"atack": 1}}, ["attacker", "atack"], "Extra"),
        ({"attacker": {"ruleset": "narrative"}}, ["attacker", "ruleset"], "carnevale"),
        ({"defender": {"abilities": "Water Creature"}, "action": "drown"}, ["action"], "Water"),
        ({"attacker": {"weapons": [{}]}, "weapon": 1}, ["weapon"], "no such weapon"),
        ({"attacker": {"weapons": [{}]}, "weapon": -1}, ["weapon"], "0"),
        ({"situation": ["flying"]}, ["situation", 0], "cover"),
    ],
)
def test_bad_input_is_refused_with_its_field_and_reason(asked, field, reason):
    response = ask(**asked)
    assert blamed(response) == ["body", *field]
    assert reason in response.json()["detail"][0]["msg"]
