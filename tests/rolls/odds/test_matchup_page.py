"""The calculator's two characters, as a signed-out visitor gets them."""

import re

import pytest

from tests.cast import text_of

pytestmark = pytest.mark.django_db

ONE_DIE = {"attack": 1, "defender_dexterity": 6, "defender_protection": 0}


def page(client, **query):
    response = client.get("/odds/", {"ruleset": "carnevale", "kind": "matchup"} | query)
    assert response.status_code == 200
    return response.text


def test_it_gives_life_lost_a_casualty_and_stunned(client):
    html = page(client, **ONE_DIE, weapon_abilities="stun, poisoned, Shiny", defender_life=4)
    said = text_of(html)
    assert "Casualty: 30%. Stunned: 50%. Not applied: Shiny." in said
    assert "Life lost 0 50% 1 20% 4 30%" in said


def test_the_situation_is_contact_until_the_form_says_otherwise(client):
    asked = {"attack": 2, "defender_dexterity": 6, "defender_abilities": "Parry (1)"}
    assert "62% chance of success" in text_of(page(client, **asked))
    assert "75% chance of success" in text_of(page(client, **asked, action="combat"))


def test_a_drown_hides_the_weapon_and_keeps_what_was_typed(client):
    html = page(client, action="drown", attack=1, defender_attack=0, weapon_abilities="Stun")
    assert "Life lost 0 60% 3 40%" in text_of(html)
    assert re.search(r' hidden>\s*<div class="field">\s*<label for="id_weapon_abilities"', html)
    assert 'value="Stun"' in html


@pytest.mark.parametrize(
    ("query", "field", "reason"),
    [
        ({"abilities": "Fear (11)"}, "abilities", "runs from -10 to 10"),
        ({"action": "drown", "defender_abilities": "Water Creature"}, "action", "be Drowned"),
        ({"action": "sing"}, "action", "valid choice"),
        ({"defender_base": 0}, "defender_base", "runs from 1 to 300"),
    ],
)
def test_bad_input_is_told_beside_its_field(client, query, field, reason):
    html = page(client, **query, **{"try": 1})
    assert reason in re.search(rf'id="id_{field}_error"[^>]*>([^<]*)', html)[1]
    assert "chance of success" not in html


def test_a_tried_attack_plays_fear_parry_protection_and_poison(client, dice):
    fear, attack, reroll, parry, protection, poison = [2], [8, 9, 3], [7], [2], [3], [4]
    dice.will_show(*fear, *attack, *reroll, *parry, *protection, *poison)
    asked = {"attack": 3, "abilities": "Fear (0)", "weapon_abilities": "Poisoned", "try": 1}
    html = page(
        client, **asked, defender_abilities="Parry (1)", defender_mind=1, defender_protection=1
    )
    assert not dice.faces
    assert "Waiting" not in html


@pytest.mark.parametrize("face", [1, 5, 10])
@pytest.mark.parametrize("action", ["combat", "grapple", "drown"])
def test_every_action_can_be_tried(client, dice, action, face):
    dice.always_show(face)
    assert 'class="verdict' in page(client, action=action, **{"try": 1})
