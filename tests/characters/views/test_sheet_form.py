import pytest

from characters.models import Character
from characters.selectors.sheets import sheet_of
from characters.services.creating import create_character
from characters.sheet import MAX_LINES, Sheet, SpellLine, WeaponLine
from tests.cast import text_of
from tests.characters.views.forms import SheetPage


def new_page(person, ruleset):
    return SheetPage(person, f"{person.url('new_character')}?ruleset={ruleset}")


def edit_page(person, character):
    return SheetPage(person, person.url("edit_character", character))


def test_a_narrative_sheet_needs_only_a_name_and_starts_with_common_attributes(table):
    response = new_page(table.player, "narrative").save(name="Maite")
    maite = Character.objects.get()
    assert response.url == table.player.url("character", maite) == maite.get_absolute_url()
    assert maite.owner == table.player.member
    assert [trait.name for trait in maite.traits.all()][:2] == ["Strength", "Dexterity"]
    assert {trait.kind for trait in maite.traits.all()} == {"attribute"}


def test_a_gm_makes_an_armed_off_stage_character_with_notes(table):
    page = new_page(table.gm, "carnevale")
    page.add_line("spells", -2, name="Fog", cost=2, difficulty=6, effect="Cover")
    page.save(name="Spy", life=12, off_stage="on", gm_notes="Ours", **{"weapons--1-name": "Pike"})
    spy = Character.objects.get()
    assert (spy.owner, spy.is_off_stage, spy.gm_notes, spy.life_left) == (None, True, "Ours", 12)
    assert sheet_of(spy).weapons == (WeaponLine("Pike"),)
    assert sheet_of(spy).spells == (SpellLine("Fog", 2, 6, "Cover"),)


def test_with_no_narrator_a_new_character_is_its_makers(table):
    table.configure(no_narrator=True)
    new_page(table.gm, "carnevale").save(name="Spy")
    assert Character.objects.get().owner == table.gm.member


def test_a_form_sent_twice_makes_one_character(table):
    page = new_page(table.player, "narrative")
    assert [page.save(name="Maite").status_code for _ in range(2)] == [302, 302]
    assert Character.objects.count() == 1


def test_a_form_used_again_for_someone_else_keeps_what_was_typed(table):
    page = new_page(table.player, "narrative")
    page.save(name="Maite")
    assert page.save(name="Inés").status_code == 409
    page.save()
    assert [character.name for character in Character.objects.all()] == ["Inés", "Maite"]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("name", "", "This field is required"),
        ("name", "<b>Bold</b>", "leave out markup"),
        ("name", "x" * 81, "at most 80"),
        ("notes", "a\0b", "Null characters"),
        ("life", "", "Type a number, or 0 for none"),
        ("attack", "11", "from 0 to 10"),
        ("life", "9" * 30, "from 0 to 99"),
        ("weapons--1-damage", "3", "This field is required"),
        ("karma", "2", "Only a GM can change this"),
    ],
)
def test_bad_input_is_told_and_keeps_what_was_typed(table, field, typed, message):
    page = new_page(table.player, "carnevale")
    assert page.save(**{"name": "Spy", "gang": "Ours", field: typed}).status_code == 422
    assert message in page.html
    assert (page.fields["gang"], page.fields[field]) == (["Ours"], [typed])
    assert not Character.objects.exists()


def test_lines_keep_their_ids_when_renamed_moved_and_joined_by_others(table):
    maite = table.narrative_character()
    dexterity, wits, *_ = (trait.pk for trait in maite.traits.all())
    page = edit_page(table.player, maite)
    page.fields["traits"] = [wits, dexterity]
    page.add_line("traits", -1, name="Sailing", kind="primary", rating=3)
    page.save(**{f"traits-{wits}-name": "Cunning"})
    traits = list(maite.traits.all())
    assert [trait.name for trait in traits] == ["Cunning", "Dexterity", "Sailing"]
    assert [trait.pk for trait in traits[:2]] == [wits, dexterity]


def test_a_line_of_another_sheet_cannot_be_reached_through_ones_own(table):
    maite, ines = table.narrative_character(), table.narrative_character("Inés", table.rival)
    theirs = ines.traits.first()
    page = edit_page(table.player, maite)
    page.add_line("traits", theirs.pk, name="Taken", kind="primary", rating=9)
    page.save()
    assert table.reload(theirs).name == "Dexterity"


def test_the_largest_sheet_saves_unchanged_and_leaves_no_history(table):
    lines = {"weapons": (WeaponLine("Axe"),) * MAX_LINES, "spells": (SpellLine("Fog"),) * MAX_LINES}
    sheet = Sheet("Hoard", "carnevale", notes="Far\n\n\n\napart ", stunned=1, **lines)
    hoard = create_character(member=table.gm.member, sheet=sheet)
    assert edit_page(table.gm, hoard).save().status_code == 302
    assert [edit.field for edit in hoard.edits.all()] == ["created_at"]
    assert not hoard.changes.exists()


def test_a_clash_shows_both_values_keeps_the_rest_and_takes_a_choice(table):
    ottavia = table.carnevale_character()
    page = edit_page(table.gm, ottavia)
    edit_page(table.player, ottavia).save(attack=2, will_left=1)
    assert page.save(attack=6, notes="Kept").status_code == 409
    assert "Attack Yours: 6 Theirs: 2" in text_of(page.html)
    assert page.save().status_code == 409
    assert page.save(**{page.choices[0]: "mine"}).status_code == 302
    ottavia = table.reload(ottavia)
    assert (ottavia.attack, ottavia.will_left, ottavia.notes) == (6, 1, "Kept")


def test_a_player_is_not_offered_what_only_the_gm_changes(table):
    table.configure(players_edit_ratings=False)
    maite = table.narrative_character(gm_notes="A traitor")
    page = edit_page(table.player, maite)
    assert not page.fields.keys() & {"karma", "conviction", "gm_notes", "traits"}
    assert page.save(notes="Mine").status_code == 302
    assert (maite.traits.count(), table.reload(maite).gm_notes) == (5, "A traitor")


def test_a_rating_locked_after_the_form_opened_is_refused_with_the_reason(table):
    ottavia = table.carnevale_character()
    page = edit_page(table.player, ottavia)
    table.configure(players_edit_ratings=False)
    assert page.save(attack=9).status_code == 422
    assert "Only a GM can change this: Attack." in page.html


def test_a_character_retired_meanwhile_is_not_saved_and_the_text_is_kept(table):
    ottavia = table.carnevale_character()
    page = edit_page(table.player, ottavia)
    table.gm.post("act_on_characters", do="retire", character=ottavia)
    assert page.save(notes="A long story").status_code == 422
    assert "Ottavia is retired" in page.html
    assert page.fields["notes"] == ["A long story"]


def test_the_form_of_one_sheet_does_not_save_another(table):
    page = edit_page(table.gm, table.carnevale_character())
    page.address = table.gm.url("edit_character", table.narrative_character())
    assert page.save().status_code == 422
    assert "out of date" in page.html


@pytest.mark.parametrize("field", ["life", "life_left", "attack", "karma", "spells-{}-difficulty"])
def test_an_emptied_number_is_asked_about_and_changes_nothing(table, field):
    ottavia = table.carnevale_character(life_left=5, karma=1)
    field = field.format(ottavia.spells.create(name="Fog").pk)
    before, page = sheet_of(table.reload(ottavia)), edit_page(table.gm, ottavia)
    assert page.save(**{field: ""}).status_code == 422
    assert "Type a number, or 0 for none." in page.html
    assert sheet_of(table.reload(ottavia)) == before


def test_ratings_unlocked_after_the_form_opened_are_not_wiped(table):
    table.configure(players_edit_ratings=False)
    ottavia = table.carnevale_character()
    ottavia.weapons.create(name="Oar")
    page = edit_page(table.player, ottavia)
    table.configure(players_edit_ratings=True)
    assert page.save(notes="Mine").status_code == 302
    sheet = sheet_of(table.reload(ottavia))
    assert (sheet.life, sheet.weapons, sheet.notes) == (13, (WeaponLine("Oar"),), "Mine")


def test_a_form_saved_again_asks_before_giving_back_points_spent_since(table):
    ottavia = table.carnevale_character(will_left=2)
    page = edit_page(table.gm, ottavia)
    page.save(will_left=4)
    table.player.post("adjust_points", ottavia, field="will_left", by=-2)
    assert page.save(will_left=4, notes="More").status_code == 409
    assert page.save().status_code == 409
    assert "Will Yours: 4 Theirs: 2" in text_of(page.html)
    page.save(**{page.choices[0]: "theirs"})
    assert (table.reload(ottavia).will_left, table.reload(ottavia).notes) == (2, "More")


@pytest.mark.parametrize("elsewhere", ["", "https://example.com/", "//example.com", "/c/0/gm/"])
def test_a_form_leads_back_to_the_panel_and_to_no_other_address(table, elsewhere):
    ottavia, panel = table.carnevale_character(), table.gm.url("gm_panel")
    address = table.gm.url("edit_character", ottavia)
    assert SheetPage(table.gm, f"{address}?next={panel}").save().url == panel
    saved = SheetPage(table.gm, f"{address}?next={elsewhere}").save()
    assert saved.url == ottavia.get_absolute_url()
