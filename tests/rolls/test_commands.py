"""One-line rolls in the table's text box, and saved ones."""

import re
from html import unescape

import pytest

from campaigns.models import LogEntry
from rolls.models import Prompt, Roll, SavedRoll
from rolls.plans.narrative import NarrativePlan
from rolls.services.commands import MAX_SAVED_ROLLS
from tests.cast import text_of
from tests.fight import accepted, refusal


@pytest.fixture
def maite(table, dice):
    dice.always_show(5)
    return table.narrative_character()


@pytest.fixture
def ottavia(table, dice):
    dice.always_show(5)
    return table.carnevale_character()


def types(person, text, who, **fields):
    return person.post("say", text=text, **{"as": who}, **fields)


def last_plan():
    return NarrativePlan.of(Roll.objects.latest("pk"))


def test_traits_bring_their_ratings_and_their_kinds(table, maite):
    accepted(types(table.player, "/r DEX + stéalth - 1 dif 7 # slips past", maite))
    plan = last_plan()
    assert (plan.dice, plan.terms.difficulty, plan.terms.primary) == (5, 7, True)
    assert "Dexterity 4 + Stealth 2 − 1 = 5 dice" in text_of(table.rival.reads())
    assert LogEntry.objects.get().text == "slips past"


def test_every_narrative_word_reaches_the_roll(table, maite):
    accepted(types(table.player, "/t 4 primaria especialidad 1 apuesta 2 necesita 3", maite))
    plan = last_plan()
    terms = plan.terms
    assert (plan.dice, terms.primary, terms.specialty, terms.needed) == (6, True, 1, 3)
    assert table.reload(maite).conviction == 1


def test_n15_a_specialty_named_beside_a_skill_adds_no_dice(table, maite):
    accepted(types(table.player, "/r dex - lore specialty lo", maite))
    assert (last_plan().dice, last_plan().terms.specialty) == (3, 2)


def test_a_carnevale_line_takes_a_stat_in_either_language_and_spends_will(table, ottavia):
    accepted(types(table.player, "/r Destreza - 1 voluntad 2", ottavia))
    assert len(Roll.objects.get().faces) == 6
    assert table.reload(ottavia).will_left == 2


def test_a_person_chooses_their_own_re_rolls(table, ottavia):
    accepted(types(table.player, "/r mind reroll 1", ottavia))
    assert Prompt.objects.get().data["need"] == "reroll"


def test_whoever_speaks_rolls_and_the_roll_forms_visibility_holds(table, maite):
    accepted(types(table.player, "/r wits", "carnevale", voice=maite, visibility="private"))
    entry = LogEntry.objects.get()
    assert (entry.speaker, entry.visibility) == ("Maite", "private")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/r dexterty", "There is no “dexterty” on the sheet. Did you mean Dexterity?"),
        ("/r qqq", "There is no “qqq” on the sheet."),
        ("/r lo", "could be any of these: Lore, Locks."),
        ("/r 5d6", "Did you mean 5@6?"),
        ("/r 5d20", "Every die here is a d10."),
        ("/r", "Start with a number of dice"),
        ("/r 5 +", "needs a number or a trait"),
        ("/r 5 luckily", "“luckily” is not part of a roll"),
        ("/r 5@6@7", "is given twice"),
        ("/r 5 wager", "needs a number after it"),
        ("/r 5 voluntad 0", "“voluntad” belongs to the other rule set."),
        ("/r 5 needs 0", "“needs” takes a number from 1 to 60."),
        ("/r 5 wager 4", "while holding 3"),
        ("/r 31", "1 to 30 dice"),
        ("/r -5", "1 to 30 dice"),
        ("/r 99999", "too large a number"),
        ("/r 5 #" + "x" * 201, "A label is at most 200"),
        ("/r 5 #" + "x" * 700, "at most 600 characters"),
    ],
)
def test_a_bad_line_says_why_keeps_what_was_typed_and_rolls_nothing(table, maite, line, reason):
    said = refusal(types(table.player, line, maite))
    assert reason in said
    assert line in said
    assert not LogEntry.objects.exists()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/r m", "could be any of these"),
        ("/r dex + mind", "takes one stat"),
        ("/r mind primary", "other rule set"),
        ("/r mind @21", "from -10 to 20"),
        ("/r mind will 3", "2"),
    ],
)
def test_a_bad_carnevale_line_rolls_nothing(table, ottavia, line, reason):
    assert reason in refusal(types(table.player, line, ottavia))
    assert not LogEntry.objects.exists()


def test_a_trait_needs_a_character_and_it_must_be_ones_own(table, maite):
    assert "A trait needs a character" in refusal(types(table.player, "/r dex", "narrative"))
    assert "not one of your characters" in refusal(types(table.rival, "/r dex", maite))


def hints(person, text, who):
    return person.reads("command_hints", text=text, **{"as": getattr(who, "pk", who)})


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("/r", [f"/r {name}" for name in ("Dexterity", "Wits", "Stealth", "Lore", "Locks")]),
        ("/r dex + lo", ["/r dex + Lore", "/r dex + Locks"]),
        ("/rst", []),
        ("/gmroll st", ["/gmroll Stealth"]),
        ("/r dex wa", ["/r dex wager "]),
        ("/r Dexterity", []),
        ("/r 5 # lo", []),
    ],
)
def test_the_word_being_typed_is_finished_from_the_sheet(table, maite, text, lines):
    offered = re.findall(r'data-line="([^"]*)"', hints(table.player, text, maite))
    assert [*map(unescape, offered)] == lines


def test_a_line_shows_its_pool_and_odds_before_it_is_rolled(table, maite):
    said = text_of(hints(table.player, "/r lore", maite))
    assert "Lore 1 = 1 die" in said
    assert "Wager 1: 50% → 65%" in said


def test_hints_tell_nothing_of_another_players_sheet(table, maite):
    assert "Stealth" not in hints(table.rival, "/r st", maite)


def saves(table, character, command, name="Sneak"):
    return table.player.post("saved_rolls", character, name=name, command=command)


def rolls_saved(table, character, **fields):
    return table.player.post("roll_saved", character, SavedRoll.objects.get(), **fields)


def test_a_saved_roll_follows_the_sheet_through_new_ratings_names_and_traits(table, maite):
    accepted(saves(table, maite, "/r dex + st @8"))
    assert "Sneak" in table.player.reads()
    maite.traits.filter(name="Stealth").update(name="Sigilo", rating=5)
    maite.traits.create(name="Streetwise", kind="secondary", rating=1)
    accepted(rolls_saved(table, maite, visibility="private"))
    assert (last_plan().dice, last_plan().terms.difficulty) == (9, 8)
    entry = LogEntry.objects.get()
    assert (entry.text, entry.visibility) == ("Sneak", "private")
    assert "Dexterity 4 + Sigilo 5 = 9 dice" in table.player.reads("saved_rolls", maite)


def test_a_saved_roll_never_swaps_a_deleted_trait_for_another(table, maite):
    accepted(saves(table, maite, "st"))
    maite.traits.filter(name="Stealth").delete()
    maite.traits.create(name="Streetwise", kind="secondary", rating=1)
    assert "no longer on the sheet" in refusal(rolls_saved(table, maite))


def test_a_saved_carnevale_roll_follows_the_card(table, ottavia):
    accepted(saves(table, ottavia, "mind + 1"))
    type(ottavia).objects.update(stunned=1)
    accepted(rolls_saved(table, ottavia))
    assert len(Roll.objects.get().faces) == 3


def test_saving_checks_the_line_and_replaces_a_roll_of_the_same_name(table, maite):
    assert "Did you mean Stealth?" in refusal(saves(table, maite, "stelth"))
    accepted(saves(table, maite, "wits"))
    accepted(saves(table, maite, "lore", name="SNEAK"))
    assert SavedRoll.objects.get().command == "lore"


def test_saved_rolls_have_a_limit(table, maite):
    for number in range(MAX_SAVED_ROLLS):
        maite.saved_rolls.create(name=str(number), command="1")
    assert "Delete one first" in refusal(saves(table, maite, "wits"))


def test_only_its_player_or_the_gm_reaches_a_saved_roll(table, maite):
    saved = maite.saved_rolls.create(name="Sneak", command="wits")
    for route in "roll_saved", "delete_saved_roll":
        assert table.rival.post(route, maite, saved).status_code == 403
    for route in "saved_rolls", "saved_buttons":
        assert table.rival.get(route, maite).status_code == 403
    table.gm.post("delete_saved_roll", maite, saved)
    assert not SavedRoll.objects.exists()
