"""Ability names as catalogues and people spell them."""

import pytest

from rolls.engine.abilities.names import read_abilities
from rolls.engine.abilities.table import ABILITIES, Held


@pytest.mark.parametrize("key", ABILITIES)
def test_every_ability_is_read_as_printed_and_only_in_its_place(key):
    ability = ABILITIES[key]
    text = f"{ability.name} (2)" if ability.numbered else ability.name
    read = read_abilities(text, on_weapon=ability.on_weapon)
    assert read.held == (Held(key, 2 * ability.numbered),)
    assert read.reminders == read.loose == read.problems == ()
    misplaced = read_abilities(text, on_weapon=not ability.on_weapon)
    assert (misplaced.held, misplaced.reminders) == ((), (text,))


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("first-strike(2)", "First Strike (2)"),
        ("Expert Offense (2)", "Expert Offence (2)"),
        ("Tirador experto 1", "Expert Marksman (1)"),
        ("Concealment (+2)", "Concealment (2)"),
        ("FEAR (−1).", "Fear (-1)"),
        ("Parry: 2", "Parry (2)"),
        ("Slippery (2)", "Slippery"),
        ("Universal Sheilding (3)", "Universal Shielding (3)"),
        ("Expert Sorceror (1)", "Expert Sorcerer (1)"),
        ("Vampric Attack (1)", "Vampiric Attack (1)"),
        ("Beserk", "Berserk"),
        ("Pary (1)", "Parry (1)"),
        ("Hutner", "Hunter"),
    ],
)
def test_a_loose_spelling_is_matched_and_says_so(written, printed):
    assert [(e.written, e.printed) for e in read_abilities(written).loose] == [(written, printed)]


@pytest.mark.parametrize("on_weapon", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        "Night Hunter",
        "Hunter (Rashaar)",
        "Hunted",
        "Feat (1)",
        "Fearless",
        "Stunt",
        "Grave",
        "Bravo",
        "Blase",
        "Bully",
        "Magi (1)",
        "Fight",
        "Crawler (1)",
        "Poisoner",
        "Enrage",
        "Party (1)",
        "Smote",
        "Expert Defence (2)",
        "Two-Headed",
        "Berserker",
        "Companion (Hunter, Brave)",
        "Companion (50)",
        "Fist Strike (1)",
    ],
)
def test_another_word_or_a_part_of_a_name_is_only_a_reminder(name, on_weapon):
    read = read_abilities(name, on_weapon=on_weapon)
    assert (read.held, read.reminders, read.problems) == ((), (name,), ())


def test_a_comma_may_be_missing_after_a_bracket_and_the_last_of_two_counts():
    read = read_abilities("Parry (1) brave; Companion (Doctor) Hunter\nParry (3), -")
    assert read.held == (Held("parry", 3), Held("brave"), Held("hunter"))
    assert read.reminders == ("Companion (Doctor)",)


def test_a_number_that_is_missing_or_out_of_range_leaves_a_reminder():
    read = read_abilities("Parry, Mage (X), Fear (-11), Brawler (11), Concealment (-10)")
    assert read.held == (Held("concealment", -10),)
    assert [entry.fault for entry in read.problems] == ["missing"] * 2 + ["out_of_range"] * 2
    assert read.reminders == ("Parry", "Mage (X)", "Fear (-11)", "Brawler (11)")
