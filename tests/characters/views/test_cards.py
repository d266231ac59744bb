"""A whole Carnevale card in the sheet's form, on its page and on the roster."""

import pytest

from characters.models import Character
from characters.services.numbers import restore_numbers
from tests.cast import text_of
from tests.characters.views.forms import SheetPage


def edit_page(person, character):
    return SheetPage(person, person.url("edit_character", character))


def test_a_form_stores_the_card_as_printed_and_the_history_tells(table):
    ottavia = table.carnevale_character(expert_offence=1)
    gun = ottavia.weapons.create(name="Gun")
    page = edit_page(table.player, ottavia)
    page.add_line("rules", -1, name="Tide Caller", text="The <b>canal</b> rises.")
    page.save(
        base=40,
        cost=120,
        keywords="Hero,Unique, Hero",
        abilities="expert offense 3, parry(2), Tide Caller, Boat Crew",
        **{f"weapons__{gun.pk}__abilities": "two handed, Aquatic"},
    )
    ottavia = Character.objects.get()
    assert (ottavia.expert_offence, ottavia.abilities) == (3, "Parry (2), Tide Caller, Boat Crew")
    assert ottavia.weapons.get(name="Gun").abilities == "Two-Handed, Aquatic"
    for html in (table.rival.reads("character", ottavia), table.rival.reads("print_characters")):
        assert "40 mm base · 120 Ducats · Hero, Unique" in text_of(html)
        assert "yourself Boat Crew Tide Caller The" in text_of(html)
        assert "The &lt;b&gt;canal&lt;/b&gt; rises." in html
    history = text_of(table.player.reads("character_history", ottavia))
    for words in ("Hero, Unique", "Base (mm)", "Two-Handed, Aquatic", "Tide Caller"):
        assert words in history


@pytest.mark.parametrize("on_weapon", [False, True])
def test_a_number_out_of_range_is_refused_unless_a_file_brought_it(table, on_weapon):
    ottavia = table.carnevale_character(abilities="Parry (40)")
    gun = ottavia.weapons.create(name="Gun", abilities="Reload (40)")
    field, name = (
        (f"weapons__{gun.pk}__abilities", "Reload") if on_weapon else ("abilities", "Parry")
    )
    page = edit_page(table.player, ottavia)
    assert page.save(**{field: f"{name} (11)"}).status_code != 302
    assert "number runs from -10 to 10" in page.html
    assert page.fields[field.replace("__", "-")] == [f"{name} (11)"]
    assert page.save(cost=9, **{field: f"{name} (40), Aquatic"}).status_code == 302
    assert Character.objects.get().cost == 9


def test_counters_are_set_shown_kept_by_an_edit_and_restored(table):
    ottavia = table.carnevale_character()
    page = edit_page(table.player, ottavia)
    for field in ("underwater", "underwater", "underwater", "hidden", "guard"):
        table.player.post("adjust_points", ottavia, field=field, by=1)
    page.save(name="Otta")
    for html in (table.rival.reads(), table.rival.reads("character", ottavia)):
        assert "Underwater ×2 Hidden Guard" in text_of(html)
    assert '{"field": "underwater", "by": -2}' in table.player.reads()
    restore_numbers(table.gm.member, [table.reload(ottavia)])
    assert "Underwater" not in table.rival.reads("character", ottavia).split("Latest changes")[0]


def test_the_preview_shows_a_loose_match_and_leaves_the_character_ticked(table):
    text = (
        "Name,Move,Dexterity,Attack,Protection,Mind,Actions,Life,Will,Command,Abilities\n"
        'Ada,4,4,3,3,3,2,10,2,0,"Beserk, Fear"'
    )
    html = table.player.post("import_characters", text=text).content.decode()
    assert "“Beserk” is read as Berserk." in html
    assert 'value="add" checked' in html
