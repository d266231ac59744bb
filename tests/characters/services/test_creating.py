from dataclasses import replace

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.errors import Refused
from characters.models import Character
from characters.selectors.sheets import sheet_of
from characters.services import creating
from characters.services.creating import create_character, create_characters, duplicate_character
from characters.sheet import Sheet, SpellLine, TraitLine, WeaponLine

GUARD = Sheet(
    "Guard",
    "carnevale",
    gang="The Watch",
    attack=3,
    life=10,
    will=2,
    will_left=1,
    weapons=(WeaponLine("Pike", 2, 0, 1, -1), WeaponLine("Knife")),
    spells=(SpellLine("Spark", 1, 6, "It stings."),),
)
INES = Sheet("Inés", "narrative", conviction=2, traits=(TraitLine("Wits", "attribute", 3),))


def test_a_sheet_reads_back_as_it_was_given_with_unsaid_points_full(table):
    guard = create_character(member=table.gm.member, sheet=GUARD)
    expected = replace(GUARD, actions_left=0, life_left=10, command_left=0)
    assert sheet_of(table.reload(guard)) == expected
    assert guard.owner is None


def test_a_player_makes_their_own_characters_only(table):
    assert create_character(member=table.player.member, sheet=INES).owner == table.player.member
    with pytest.raises(PermissionDenied):
        create_character(member=table.player.member, sheet=INES, owner_id=table.rival.member.pk)
    with pytest.raises(PermissionDenied):
        create_character(member=table.player.member, sheet=INES, off_stage=True)


def test_only_a_gm_starts_a_character_with_karma_and_the_ledger_has_it(table):
    with pytest.raises(Refused, match="Only a GM can change this: Karma"):
        create_character(member=table.player.member, sheet=replace(INES, karma=2))
    ines = create_character(member=table.gm.member, sheet=replace(INES, karma=2))
    assert [entry.amount for entry in ines.karma.entries.all()] == [2]
    assert table.reload(ines).karma.value == 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": " "}, "Name is missing"),
        ({"name": "x" * 81}, "the limit is 80"),
        ({"notes": "a\0b"}, "not text"),
        ({"gang": "\ud800"}, "not text"),
        ({"attack": 11}, "Attack runs from 0 to 10"),
        ({"life": 10**30}, "Starting Life runs from 0 to 99"),
        ({"life_left": 11}, "Life runs from 0 to 10"),
        ({"karma": 4}, "Karma runs from 0 to 3"),
        ({"weapons": (WeaponLine("Axe", damage=11),)}, "Axe: Damage runs from -10 to 10"),
        ({"weapons": (WeaponLine("Axe"),) * 201}, "at most 200"),
        ({"ruleset": "chess"}, "does not use that rule set"),
        ({"ruleset": "narrative", "traits": INES.traits * 2}, "“Wits” is on the sheet twice"),
        ({"ruleset": "narrative", "traits": (TraitLine("X", "odd", 1),)}, "not a kind"),
    ],
)
def test_one_sheet_past_its_limits_stores_none(table, changes, message):
    with pytest.raises(Refused, match=message):
        create_characters(member=table.gm.member, sheets=[INES, replace(GUARD, **changes)])
    assert not Character.objects.exists()


def test_a_campaign_holds_only_so_many_characters(table, monkeypatch):
    monkeypatch.setattr(creating, "MAX_CHARACTERS", 3)
    create_characters(member=table.gm.member, sheets=[GUARD] * 3)
    with pytest.raises(Refused, match="at most 3 characters"):
        create_character(member=table.player.member, sheet=INES)


def test_the_largest_import_is_stored_in_batches(table):
    with CaptureQueriesContext(connection) as queries:
        create_characters(member=table.gm.member, sheets=[GUARD, INES] * 1000)
    assert Character.objects.count() == 2000
    assert len(queries) < 200


def test_copies_are_numbered_and_start_fresh(table):
    member = table.gm.member
    guard = create_character(
        member=member, sheet=replace(GUARD, karma=1, stunned=1), off_stage=True, gm_notes="Bribed"
    )
    copies = duplicate_character(member=member, character_id=guard.pk, copies=2)
    copies += duplicate_character(member=member, character_id=copies[0].pk, copies=2)
    assert [copy.name for copy in copies] == ["Guard 2", "Guard 3", "Guard 4", "Guard 5"]
    copy = table.reload(copies[0])
    assert (copy.will_left, copy.stunned, copy.karma.value) == (2, 0, 0)
    assert (copy.is_off_stage, copy.gm_notes) == (True, "Bribed")
    assert sheet_of(copy).weapons == GUARD.weapons


def test_a_copy_of_the_longest_name_still_fits(table):
    original = table.narrative_character(name="x" * 80, gm_notes="Secret")
    (copy,) = duplicate_character(member=table.player.member, character_id=original.pk)
    assert (copy.name, copy.gm_notes) == ("x" * 78 + " 2", "")


def test_a_new_character_reaches_open_tables_unless_off_stage(table):
    before = table.revision
    create_character(member=table.gm.member, sheet=GUARD, off_stage=True)
    assert "Guard" in table.gm.hears(before)
    assert table.player.hears(before) == ""
    create_character(member=table.rival.member, sheet=INES)
    assert "Inés" in table.player.hears(before)
