import pytest
from django.utils import translation

from rolls.engine.abilities.fight import Situation
from rolls.engine.abilities.table import ABILITIES, Held
from rolls.engine.named_actions import LANDINGS, NAMED_ACTIONS
from rolls.reference import abilities as words

SHORT_LINE = 100


def test_every_entry_of_the_engines_tables_has_its_wording():
    assert set(words.WORDINGS) == set(ABILITIES)
    assert set(words.ACTIONS) == {*NAMED_ACTIONS, "dispel"}
    assert set(words.SITUATIONS) == set(Situation)
    assert set(words.LANDING_NAMES) == set(LANDINGS)


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_meaning_is_one_short_line_that_gives_the_abilitys_number(language):
    with translation.override(language):
        for key, ability in ABILITIES.items():
            for x in (1, 9):
                meaning = words.ability_meaning(Held(key, x))
                assert len(meaning) <= SHORT_LINE, key
                assert str(x) in meaning or not ability.numbered, key
            assert ("X" in words.general_meaning(key)) == ability.numbered, key


@pytest.mark.parametrize(
    ("held", "name", "meaning"),
    [
        (Held("parry", 1), "Parry (1)", "re-roll 1 die."),
        (Held("parry", 2), "Parry (2)", "re-roll up to 2 dice."),
        (Held("fear", -1), "Fear (−1)", "Mind −1."),
        (Held("fear", 0), "Fear (0)", "Mind +0."),
        (Held("concealment", -1), "Concealment (−1)", "−1 Protection die "),
        (Held("brave"), "Brave", "against Fear"),
    ],
)
def test_an_ability_is_worded_with_its_number(held, name, meaning):
    with translation.override("en"):
        assert words.ability_name(held) == name
        assert meaning in words.ability_meaning(held)


def test_spanish_keeps_an_abilitys_name_and_translates_the_rest():
    with translation.override("es"):
        assert words.ability_name(Held("parry", 2)) == "Parry (2)"
        assert "repetir hasta 2 dados" in words.ability_meaning(Held("parry", 2))
        assert words.action_name("drown") == "Ahogar"
        assert words.situation_name(Situation.CHARGE) == "A la carga"
        assert words.landing_name("water") == "Agua"
