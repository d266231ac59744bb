import pytest

from tests.cast import text_of


def test_a_sheet_shows_its_player_everything_but_the_gms_notes(table):
    maite = table.narrative_character(notes="Born <afloat>", gm_notes="A traitor")
    page = table.player.reads("character", maite)
    assert "Primary skills Stealth 2" in text_of(page)
    assert "Born &lt;afloat&gt;" in page
    assert "A traitor" not in page
    assert "A traitor" in table.gm.reads("character", maite)


def test_other_players_see_only_the_name_and_karma_of_a_narrative_character(table):
    maite = table.narrative_character(karma=2, notes="Born afloat")
    for page in (table.rival.reads("character", maite), table.rival.reads("characters")):
        assert "Maite" in page
        assert "Karma 2 of 3" in page
        assert not [word for word in ("Stealth", "Nobody is left", "afloat") if word in page]
    for route in ("print_characters", "karma_ledger"):
        assert "Maite" not in table.rival.reads(route)
    for route in ("character_history", "character_ledger", "edit_character"):
        assert table.rival.get(route, maite).status_code == 403


def test_a_carnevale_card_lies_open_but_only_its_player_can_work_it(table):
    ottavia = table.carnevale_character(expert_offence=2, abilities="Parry")
    ottavia.weapons.create(name="Rapier", damage=1, penetration=-2)
    page = table.rival.reads("character", ottavia)
    assert "Rapier Range 0″ Evasion 0 Damage +1 Penetration −2" in text_of(page)
    applied, reminders = text_of(page).split("Destino applies")[1].split("Reminders")
    assert "Expert Offence (2) Re-rolls up to 2 dice" in applied
    assert "Parry" not in applied
    assert "“Parry” needs its number" in reminders
    for control in (f"?as={ottavia.pk}", table.rival.url("adjust_points", ottavia)):
        assert control not in page
        assert control in table.player.reads("character", ottavia)


def test_players_learn_nothing_of_an_off_stage_character(table):
    spy = table.carnevale_character("Spy", table.gm, gang="Shadows", is_off_stage=True, karma=1)
    for route in ("characters", "print_characters", "karma_ledger", "new_character"):
        page = table.player.reads(route, standing="all")
        assert "Spy" not in page
        assert "Shadows" not in page
    for route in ("character", "character_history", "character_ledger", "manage_character"):
        assert table.player.get(route, spy).status_code == 404


def test_a_gang_prints_without_other_characters_or_the_gms_notes(table):
    table.carnevale_character("Ottavia", gang="Guild", gm_notes="A traitor")
    table.carnevale_character("Guard", gang="Watch")
    page = table.gm.reads("print_characters", gang="Guild")
    assert "Ottavia" in page
    assert "Guard" not in page
    assert "A traitor" not in page


def test_the_list_keeps_the_retired_apart(table):
    table.player.post("act_on_characters", do="retire", character=table.narrative_character())
    assert "Maite" not in table.player.reads("characters")
    assert "Maite" in table.player.reads("characters", standing="retired")


def test_a_filter_that_cannot_be_read_is_told_and_left_out(table):
    table.narrative_character()
    page = table.player.reads("characters", q="x" * 500, gang="\0", page="²", standing="odd")
    assert "at most 80" in page
    assert "Maite" in page


@pytest.mark.parametrize("junk", ["987654", "attack:987654", "9" * 30, "\0"])
def test_an_outdated_link_from_a_sheet_still_opens_the_table(table, junk):
    for character in (table.narrative_character(), table.carnevale_character()):
        query = {"as": character.pk, "attribute": junk, "skill": junk, "action": junk}
        assert 'id="roll-form"' in table.player.reads("table", **query)
