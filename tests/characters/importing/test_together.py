from itertools import permutations

import pytest

from characters.importing.reading import MEGABYTE, File
from characters.importing.together import read_files
from characters.sheet import RuleLine, SpellLine, WeaponLine
from tests.characters.importing.samples import (
    BOATHOOK,
    GANG,
    HEADER,
    gang_rows,
    outcome,
    sample,
    workbook,
    zipped,
)
from tests.characters.importing.test_battlescribe import HOOK, POINTS, STATS, entry, profile

FANGS = profile("Fangs", {"Range": 0, "Evasion": "-", "Damage": 1, "Abilities": "Stun"}, "p")
FOG = profile("Fog", {"Cost": 1, "Difficulty": 6, "Effect": "Hides"})
# The game system and the library both call a profile "p".
OWN_PROFILE = "<infoLinks><infoLink type='profile' targetId='p'/></infoLinks>"
SYSTEM = f"""<gameSystem id='game' name='Lagoon' revision='2'>
<sharedProfiles>{FANGS}</sharedProfiles>
<sharedRules><rule id='tide' name='Tide Caller'><description>Floats.</description></rule>
</sharedRules>
<sharedSelectionEntries>{entry("Fangs", inside=OWN_PROFILE, more="id='fangs'")}
</sharedSelectionEntries>
<sharedSelectionEntryGroups><selectionEntryGroup id='magic'><selectionEntries>
{entry("Fog", FOG, more="")}</selectionEntries></selectionEntryGroup></sharedSelectionEntryGroups>
</gameSystem>"""
LIBRARY = f"""<catalogue id='arms' name='Armoury' gameSystemId='game'>
<sharedProfiles>{HOOK}</sharedProfiles>
<sharedSelectionEntries>{entry("Hook", inside=OWN_PROFILE, more="id='hook'")}
</sharedSelectionEntries>
</catalogue>"""
LINKS = """<infoLinks><infoLink name='Tide Caller' type='rule' targetId='tide'/></infoLinks>
<entryLinks><entryLink name='Fangs' targetId='fangs'/><entryLink name='Hook' targetId='hook'/>
<entryLink name='Discipline Choice' targetId='magic'/></entryLinks>"""
CATALOGUE = f"""<catalogue id='folk' name='Canal Folk' gameSystemId='game'>
<catalogueLinks><catalogueLink name='Armoury' targetId='arms'/></catalogueLinks>
<selectionEntries>{entry("Ada", profile("Ada", STATS | POINTS), inside=LINKS)}</selectionEntries>
</catalogue>"""
GAME = {"folk.cat": CATALOGUE, "game.gstz": zipped({"game.gst": SYSTEM}), "arms.cat": LIBRARY}
ROW = "Ada,4,5,4,3,3,3,13,4,3\n"


def together(files):
    return read_files(
        [
            File(name, data.encode() if isinstance(data, str) else data)
            for name, data in files.items()
        ]
    )


def problems_of(files):
    return [str(problem) for problem in together(files).problems]


def weapons_of(files):
    (draft,) = together(files).drafts
    return [weapon.name for weapon in draft.sheet.weapons]


@pytest.mark.parametrize("order", list(permutations(GAME)))
def test_links_into_other_files_are_followed_in_any_order(order):
    reading = together({name: GAME[name] for name in order})
    (ada,) = [draft.sheet for draft in reading.drafts]
    assert ada.weapons == (WeaponLine("Fangs", 0, 0, 1, 0, "Stun"), BOATHOOK)
    assert ada.spells == (SpellLine("Fog", 1, 6, "Hides"),)
    assert ada.rules == (RuleLine("Tide Caller", "Floats."),)
    assert (reading.problems, reading.ignored) == ([], [])


def test_a_catalogue_alone_is_offered_and_says_which_files_to_add():
    names, (system, library) = outcome(CATALOGUE)
    assert names == ["Ada"]
    assert system.startswith("Some weapons")
    assert ".gst or .gstz" in system
    assert "the catalogue “Armoury”, which is missing" in library


def test_only_the_file_that_is_still_missing_is_asked_for():
    (problem,) = problems_of({"folk.cat": CATALOGUE, "game.gst": SYSTEM})
    assert problem.startswith("folk.cat: This catalogue links to the catalogue “Armoury”")


def test_a_catalogue_that_needs_nothing_asks_for_nothing():
    assert outcome(CATALOGUE.replace(LINKS, "")) == (["Ada"], [])


def test_another_games_system_is_reported_and_not_used():
    files = GAME | {"game.gstz": SYSTEM.replace("id='game'", "id='other'")}
    assert weapons_of(files) == ["Boathook"]
    foreign, missing, unused = problems_of(files)
    assert foreign.startswith("folk.cat: “Lagoon” is not this catalogue's game system")
    assert missing.startswith("folk.cat: Some weapons")
    assert unused.startswith("game.gstz: This is a game system file")


def test_files_that_only_support_others_say_that_they_hold_nobody():
    assert "together with a catalogue" in outcome(SYSTEM)[1][0]
    assert "No characters" in problems_of({"arms.cat": LIBRARY, "game.gst": SYSTEM})[0]
    libraries = {"a": LIBRARY, "b": LIBRARY.replace("'arms'", "'more'")}
    assert [problem[:16] for problem in problems_of(libraries)] == [
        "a: No characters",
        "b: No characters",
    ]


@pytest.mark.parametrize("step", [1, -1])
def test_the_newer_of_two_revisions_is_read(step):
    old = SYSTEM.replace("revision='2'", "revision='1'").replace("Fangs", "Gums")
    files = dict([("old.gst", old), *GAME.items()][::step])
    assert weapons_of(files) == ["Fangs", "Boathook"]
    assert str(*together(files).ignored) == "old.gst: “game.gstz” is a newer revision of it."


def test_unrelated_files_are_each_read_and_a_problem_names_its_file():
    files = {"a.png": b"GIF89a", "b.csv": f"{HEADER}\n{ROW}Bo,4,5,4,3,3,3,13,,3", "c.cat": "<?xml"}
    reading = together(files | {"d.txt": sample("ficha.txt")})
    assert [draft.sheet.name for draft in reading.drafts] == ["Ada", "Bo", "Maite Urrutia"]
    assert [problem.where for problem in reading.problems] == [
        "a.png",
        "b.csv · Row 3 · Bo",
        "c.cat",
    ]
    assert reading.drafts[1].problems == (reading.problems[1],)


@pytest.mark.parametrize(
    "again", [sample("gang.csv"), workbook(Gang=gang_rows())], ids=["csv", "xlsx"]
)
def test_the_same_file_twice_gives_no_doubles(again):
    reading = together({"gang.csv": sample("gang.csv"), "again": again})
    assert ([draft.sheet for draft in reading.drafts], reading.problems) == (GANG, [])
    assert "“gang.csv”" in reading.ignored[0].message


HALVES = {
    "over the limit of 5 MB": lambda: "x" * 3 * MEGABYTE,
    "over the limit of 50 MB": lambda: zipped({"a": bytes(26 * MEGABYTE), "b": ""}),
    "more than 2000 characters": lambda: f"{HEADER}\n{ROW * 1001}",
    "too many rows": lambda: f"{HEADER}\n{ROW}" + "\n" * 60_000,
}


@pytest.mark.parametrize("cause", HALVES)
def test_the_limits_cover_the_files_together(cause):
    half = HALVES[cause]()
    reading = together({"a": half, "b": half + half[-1:]})
    assert reading.drafts == []
    assert cause in reading.problems[0].message
    assert "the files" in reading.problems[0].message


def test_the_number_of_files_is_limited():
    files = {f"{number}.csv": f"{HEADER}\n{number}{ROW}" for number in range(20)}
    assert len(together(files).drafts) == 20
    assert problems_of(files | {"more": ROW}) == ["Send at most 20 files at a time."]


NAMES = {
    "lines": "Ottavia the Ferrywoman\nLamplighter\nBell Warden",
    "commas": "Ottavia, Lamplighter, Bell Warden",
    "bullets": "Mi banda:\n- 1x Íñigo el Barquero (14 ducados)\n- 2x Doña Leña (9 ducados)",
    "shared": "++ Gang (Lagoon - Canal Folk) [32 Ducats] ++\n\n+ Leader [14 Ducats] +\n\n"
    "Ottavia [14 Ducats]: Boathook\n\n2x Lamplighter [18 Ducats]\n\n++ Total: [32 Ducats] ++",
    "labels": "Name: Ada\nName: Bo",
    "column": "Name\nAda\nBo",
    "costs": "Name,Ducats\nAda,14\nBo,9",
    "workbook": workbook(Gang=[["Ada"], ["Bo"]]),
    "roster": "<roster><forces><force><selections><selection name='Ada' type='upgrade'/>"
    "</selections></force></forces></roster>",
}


@pytest.mark.parametrize("layout", NAMES)
def test_a_list_of_names_is_told_so_and_what_would_work(layout):
    names, problems = outcome(NAMES[layout])
    assert names == []
    assert problems[0].startswith("This is a list of names with no stats")
    assert "catalogue (.cat)" in problems[0]


@pytest.mark.parametrize(
    "text",
    [f"{HEADER}\nAda,x,,,,,,,,\nBo,x,,,,,,,,", "Ada 4 5 4 3 3\nBo 4 4 3 2 2", "Hi, all well"],
)
def test_other_text_that_gives_nobody_is_not_called_a_list_of_names(text):
    names, problems = outcome(text)
    assert names == []
    assert problems
    assert "list of names" not in " ".join(problems)
