"""What someone who reads Spanish is shown."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from characters.examples import add_examples
from characters.importing import vocabulary
from characters.models.history import label_of
from characters.sheet import STATS
from tests.cast import text_of
from tests.fight import Fight, accepted, refusal


@pytest.fixture
def player(table):
    table.player.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "es"
    return table.player


def language_of(response):
    return re.search(r'<html lang="(\w+)"', response.content.decode())[1]


@pytest.mark.parametrize(
    ("browser", "language", "words"),
    [
        ("es-ES,es;q=0.9", "es", "Crear cuenta"),
        ("es-419", "es", "Crear cuenta"),
        ("es-MX", "es", "Crear cuenta"),
        ("ca,es;q=0.8,en;q=0.5", "es", "Crear cuenta"),
        ("en-GB,es;q=0.5", "en", "Sign up"),
        ("de", "en", "Sign up"),
    ],
)
def test_the_language_follows_the_browser(db, browser, language, words):
    response = Client().get(reverse("signup"), headers={"Accept-Language": browser})
    assert language_of(response) == language
    assert words in response.content.decode()


def test_the_switch_outranks_the_browser_and_outlives_it(player):
    switched = player.client.post(reverse("set_language"), {"language": "en"})
    assert switched.cookies["django_language"]["max-age"] == 365 * 24 * 60 * 60
    assert language_of(player.get("table")) == "en"
    player.client.post(reverse("logout"))
    assert language_of(player.client.get(reverse("login"))) == "en"


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ((2, 3, 4), "Fallo 0 éxitos"),
        ((1, 3, 4), "Fracaso: acción espantosa 1 fracaso"),
        ((1, 1, 4), "Fracaso: acción nefasta 2 fracasos"),
        ((7, 3, 4), "Realizada 1 éxito"),
        ((7, 7, 4), "Buena ejecución 2 éxitos"),
        ((7, 7, 10), "Perfecta 3 éxitos · con énfasis"),
    ],
)
def test_in_the_narrative_game_a_fracaso_is_a_botch(player, dice, faces, verdict):
    dice.will_show(*faces)
    assert verdict in text_of(player.reads("entry", player.rolls(dice=3)))


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ((2, 3, 4), "Fracaso 0 Ases"),
        ((1, 3, 4), "Pifia 0 Ases"),
        ((7, 3, 4), "Éxito 1 As"),
        ((10, 7, 4), "Crítico 2 Ases"),
    ],
)
def test_in_carnevale_a_fracaso_is_a_plain_failure(table, player, dice, faces, verdict):
    entry = Fight(table, dice).rolls(*faces, action="basic:mind")
    assert verdict in text_of(player.reads("entry", entry))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"dice": "tres"}, "Escribe un número entero."),
        ({"dice": 3, "label": "a" * 999}, "caracteres como máximo, y has escrito 999."),
        ({"dice": 3, "visibility": "x"}, "x no es una de las opciones. Elige otra."),
    ],
)
def test_djangos_form_errors_say_tu_like_ours(player, fields, message):
    assert message in refusal(player.post("roll_narrative", **fields))


@pytest.mark.parametrize(
    ("route", "password", "message"),
    [
        ("signup", "ñu7", "La contraseña es demasiado corta."),
        ("signup", "password123", "Esta contraseña es demasiado común."),
        ("signup", "", "Este campo es obligatorio."),
        ("login", "no es la mía", "No hay ninguna cuenta con ese nombre y esa contraseña."),
    ],
)
def test_a_refused_password_is_explained_in_spanish(db, route, password, message):
    fields = {"username": "Begoña", "password": password}
    response = Client().post(reverse(route), fields, headers={"Accept-Language": "es"})
    assert message in response.content.decode()


def test_a_decimal_comma_is_shown_to_people_and_kept_out_of_attributes(table, player, dice):
    dice.always_show(7)
    player.rolls(dice=7)
    fight = Fight(table, dice)
    fight.set(fight.bruno, owner=player.member)  # The table now shows the odds of his Protection.
    fight.attacks()
    pages = [
        player.reads("statistics"),
        player.reads("table"),
        player.client.get(reverse("odds")).content.decode(),
        player.client.get(
            reverse("odds"), {"ruleset": "carnevale", "kind": "attack"}
        ).content.decode(),
    ]
    for html in pages:
        assert re.search(r"\d,\d", text_of(html))
        assert re.findall(r' (?!aria-label|title)[\w-]+="[^"]*\d,\d[^"]*"', html) == []


def test_examples_new_sheets_and_the_importer_name_traits_alike(table, player):
    with translation.override("es"):
        maite = add_examples(member=table.gm.member)[0]
        assert [label_of(stat) for stat in STATS] == [vocabulary.word_for(stat) for stat in STATS]
    blank_sheet = player.reads("new_character")
    attributes = [trait.name for trait in maite.traits.filter(kind="attribute")]
    assert attributes == ["Fuerza", "Destreza", "Percepción", "Astucia", "Carisma"]
    for name in attributes:
        assert f'value="{name}"' in blank_sheet
        assert vocabulary.is_common_attribute(name)


@pytest.mark.parametrize(
    ("example", "ruleset"),
    [
        ("/r 5@6 # picks the lock", "narrative"),
        ("/r dex + stealth - 1 vs 7", "narrative"),
        ("/r 6 primary specialty 2 wager 1 needs 3", "narrative"),
        ("/r mind will 2 reroll 1", "carnevale"),
    ],
)
def test_the_spanish_examples_of_one_line_rolls_can_be_rolled(table, dice, example, ruleset):
    with translation.override("es"):
        cast = add_examples(member=table.gm.member)
        line = translation.gettext(example)
    assert line.startswith("/t ")
    character = next(each for each in cast if each.ruleset == ruleset)
    dice.always_show(7)
    accepted(table.gm.post("say", text=line, voice=character.pk))
    assert table.campaign.entries.filter(kind="roll").count() == 1
