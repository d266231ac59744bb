import json
from dataclasses import replace

import pytest

from characters.sheet import SpellLine
from tests.characters.importing.samples import (
    BOATHOOK,
    OTTAVIA,
    WARDEN,
    outcome,
    read,
    sample,
    sheets,
    zipped,
)

STATS = {"MOVE": 4, "DEX.": 5, "ATTACK": 4, "PROT.": 3, "MIND": 3}
POINTS = {"AP": 3, "LP": 13, "WP": 4, "CP": "-"}


def profile(name, cells, id=""):
    body = "".join(f"<characteristic name='{k}'>{v}</characteristic>" for k, v in cells.items())
    return f"<profile id='{id}' name='{name}'><characteristics>{body}</characteristics></profile>"


def entry(name, *profiles, inside="", tag="selectionEntry", more="type='model'"):
    return f"<{tag} name='{name}' {more}><profiles>{''.join(profiles)}</profiles>{inside}</{tag}>"


def catalogue(*entries, shared=""):
    return f"<catalogue><selectionEntries>{''.join(entries)}</selectionEntries>{shared}</catalogue>"


HOOK = profile("Boathook", {"Range": '2"', "Evasion": "-", "Damage": "+1", "Penetration": -1}, "p")
ADA = entry("Ada", profile("Ada", STATS | POINTS))


def test_the_new_schema_joins_a_characters_two_profiles():
    expected = replace(OTTAVIA, command=0, abilities="Sure Footed")
    assert sheets(sample("catalogue_new.cat")) == [expected]


def test_the_old_schema_reads_values_and_appended_numbers():
    assert sheets(sample("catalogue_old.cat")) == [replace(WARDEN, base=40)]


def test_a_zipped_catalogue_reads_like_a_plain_one():
    members = {"a.cat": sample("catalogue_old.cat"), "__MACOSX/._a.cat": b"\0\5"}
    assert sheets(zipped(members)) == [replace(WARDEN, base=40)]


def test_weapons_spells_and_profiles_are_reached_through_links():
    links = (
        "<infoLinks><infoLink type='profile' targetId='stats'/></infoLinks>"
        "<entryLinks><entryLink targetId='arms'/>"
        "<entryLink name='Oar' targetId='gone'/></entryLinks>"
    )
    hook = "<infoLinks><infoLink type='profile' targetId='p'/></infoLinks>"
    loop = "<entryLinks><entryLink targetId='arms'/></entryLinks>"
    fog = profile("Fog", {"Cost": 1, "Difficulty": 6, "Effect": "Hides"})
    shared = (
        f"<sharedProfiles>{profile('Ada', STATS | POINTS, 'stats')}{HOOK}</sharedProfiles>"
        "<sharedSelectionEntryGroups><selectionEntryGroup id='arms'><selectionEntries>"
        f"{entry('Hook', inside=hook + loop, more='')}{entry('Fog', fog, more='')}"
        "</selectionEntries></selectionEntryGroup></sharedSelectionEntryGroups>"
    )
    reading = read(catalogue(entry("Ada", inside=links, more="type='upgrade'"), shared=shared))
    (draft,) = reading.drafts
    assert (draft.sheet.life, draft.sheet.weapons) == (13, (BOATHOOK,))
    assert draft.sheet.spells == (SpellLine("Fog", 1, 6, "Hides"),)
    assert [remark.where for remark in reading.ignored] == ["Oar"]


def test_an_entry_with_several_stat_lines_is_several_characters():
    twins = entry(
        "The Twins",
        *(profile("Sun", STATS), profile("Moon", STATS | {"MIND": 6})),
        *(profile("Moon", POINTS | {"LP": 8}), profile("Sun", POINTS)),
    )
    found = [(sheet.name, sheet.mind, sheet.life) for sheet in sheets(catalogue(twins))]
    assert found == [("Sun", 3, 13), ("Moon", 6, 8)]


def test_a_unit_does_not_take_its_models_weapons_or_count_as_a_character():
    bo = entry("Bo", profile("Attributes", POINTS), profile("Statistics", STATS), HOOK)
    unit = entry(
        "Crew", inside=f"<selectionEntries>{ADA}{bo}</selectionEntries>", more="type='unit'"
    )
    found = [(sheet.name, sheet.weapons) for sheet in sheets(catalogue(unit))]
    assert found == [("Ada", ()), ("Bo", (BOATHOOK,))]


@pytest.mark.parametrize(
    ("profiles", "problem"),
    [
        ([], "Bo: This character has no profile with its stats."),
        ([profile("Bo", STATS)], "Bo: Missing: Actions, Life, Will, Command."),
        ([profile("Bo", POINTS)], "Bo: Missing: Move, Dexterity, Attack, Protection, Mind."),
        ([profile("Bo", STATS), profile("Bo", POINTS | {"AP": '0"'})], 'Bo: Actions is “0"”'),
    ],
)
def test_a_bad_character_is_reported_by_name_and_the_rest_are_offered(profiles, problem):
    names, problems = outcome(catalogue(entry("Bo", *profiles), ADA))
    assert names == ["Ada"]
    assert problems[0].startswith(problem)


def test_a_weapon_typed_as_attributes_is_reported_and_leaves_the_real_ones_alone():
    knife = profile("Knife", {"Actions": '0"', "Life": "-", "Will": "+1", "Command": "-1"})
    reading = read(catalogue(entry("Bo", knife, profile("Bo", POINTS), profile("Bo", STATS))))
    assert [(draft.sheet.actions, draft.sheet.life) for draft in reading.drafts] == [(3, 13)]
    assert str(*reading.problems).startswith("Bo: “Knife” is left out.")


def test_a_roster_fields_numbered_copies_in_a_gang_of_its_name():
    def selection(name, number):
        arms = f"<selections>{entry('Hook', HOOK, tag='selection', more='')}</selections>"
        stats = profile(name, STATS | POINTS)
        return entry(name, stats, inside=arms, tag="selection", more=f"number='{number}'")

    picks = selection("Ada", 1) + selection("Rower", 2) + selection("Rower", 1)
    force = f"<force><selections>{picks}</selections></force>"
    found = sheets(f"<roster name='Canal'><forces>{force}</forces></roster>")
    assert [sheet.name for sheet in found] == ["Ada", "Rower 1", "Rower 2", "Rower 3"]
    assert {(sheet.gang, sheet.weapons) for sheet in found} == {("Canal", (BOATHOOK,))}


def test_a_roster_saved_as_json_reads_too():
    cells = [{"name": key, "$text": value} for key, value in (STATS | POINTS).items()]
    pick = {"name": "Ada", "number": 1, "profiles": [{"name": "Ada", "characteristics": cells}]}
    roster = {"roster": {"forces": [{"selections": [pick]}]}}
    assert sheets(json.dumps(roster)) == sheets(catalogue(ADA))
    pick |= {"name": "Bo\ud800", "type": "model", "profiles": []}
    cause, problem = outcome(json.dumps(roster))[1]
    assert cause.startswith("This is a list of names with no stats")
    assert problem == "Bo: This character has no profile with its stats."


@pytest.mark.parametrize(
    ("name", "inside"),
    [
        ("List Options", ""),
        ("Opciones", "<categories><category name='Configuration'/></categories>"),
        ("Opciones", "<categoryLinks><categoryLink name='Configuration'/></categoryLinks>"),
    ],
)
def test_a_forces_settings_are_no_character(name, inside):
    picks = entry(name, inside=inside, tag="selection", more="type='unit'")
    picks += entry("Ada", profile("Ada", STATS | POINTS), tag="selection")
    force = f"<force><selections>{picks}</selections></force>"
    assert outcome(f"<roster><forces>{force}</forces></roster>") == (["Ada"], [])
