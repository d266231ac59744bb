from dataclasses import replace

import pytest

from characters.sheet import SpellLine, TraitLine, WeaponLine
from tests.characters.importing.samples import (
    BOATHOOK,
    CLAPPER,
    GANG,
    HEADER,
    MAITE,
    card,
    delimited,
    gang_rows,
    outcome,
    read,
    sample,
    sheets,
    workbook,
)

ROWS = gang_rows()
ADA = "Ada,4,5,4,3,3,3,13,4,3"


def test_the_plain_sample_reads_as_three_characters():
    assert sheets(sample("gang.csv")) == GANG


def test_the_spanish_excel_sample_reads_with_its_second_weapon():
    weapons = (WeaponLine("Bichero", 2, 0, 1, -1), WeaponLine("Pistolón", 8, 1, 0, -2))
    assert sheets(sample("banda_excel.csv")) == [
        card("Íñigo el Barquero", 4, 5, 4, 3, 3, 3, 13, 4, 3, weapons=weapons),
        card("Doña Leña", 4, 4, 3, 2, 2, 2, 10, 2, 0),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("delimiter", "ending"), [(",", "\r\n"), (";", "\r"), ("\t", "\n")])
def test_encoding_separator_and_line_ending_make_no_difference(encoding, delimiter, ending):
    text = delimited(ROWS, delimiter, ending).replace("Lamplighter", "Doña Ñ")
    assert sheets(text.encode(encoding)) == [GANG[0], replace(GANG[1], name="Doña Ñ"), GANG[2]]


def with_header(labels):
    return delimited([labels.split("|"), *ROWS[1:]])


def bbcode(rows):
    cells = ("\n".join(f"[td]{cell}[/td]" for cell in row) for row in rows)
    return "[table]\n" + "\n".join(f"[tr]\n{row}\n[/tr]" for row in cells) + "\n[/table]"


SAME_GANG = {
    "sep line": "sep=;\n" + delimited(ROWS, ";"),
    "title": "My gang, the best; by far\nName:,Ana\n\n" + delimited(ROWS),
    "margins": delimited([[], *(["", row[0], "", *row[1:], ""] for row in ROWS), [""] * 5]),
    "reversed columns": delimited(row[::-1] for row in ROWS),
    "stray spaces": delimited([f"\u00a0{cell} " for cell in row] for row in ROWS),
    "totals": delimited([*ROWS, ["TOTAL", "11", "12", "11"], ["# checked in May"]]),
    "repeated header": delimited([*ROWS[:2], [], ROWS[0], *ROWS[2:]]),
    "extra columns": delimited([*r, "Painted" if r is ROWS[0] else "12"] for r in ROWS),
    "abbreviated": with_header("name|MOV|dex.|ATT|Prot|MND|AP|LP|WP|CP|wpn|RNG|EVD|DMG|PEN|Rules"),
    "long Spanish": with_header(
        "Personaje|Movimiento (pulgadas)|DESTREZA|Ataque|proteccion|Mente|Puntos de Acción"
        "|Ptos. Vida|P. Voluntad|Mando|Armas|Alc.|Evasion|Daño del arma|Penet.|Habilidades"
    ),
    "untitled names": with_header("|".join(["", *ROWS[0][1:]])),
    "sideways": delimited(zip(*ROWS, strict=True)),
    "each row in one cell": delimited([[",".join(row)] for row in ROWS], ";")
    .replace("Name", '"Name', 1)
    .replace("Abilities", 'Abilities"'),
    "markdown": "\n".join(
        f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 16, *ROWS[1:]]
    ).replace("Name", "**Name**"),
    "bbcode": bbcode(ROWS),
    "lined up with spaces": "[code]\n" + "\n".join("   ".join(r) for r in ROWS) + "\n[/code]",
    "workbook": workbook(Notes=[["Bring dice"]], Gang=[["Title"], [], *ROWS]),
    "workbook of several tabs": workbook(Leader=ROWS[:2], Others=[ROWS[0], *ROWS[2:]]),
    "workbook with a CSV in one column": workbook(Gang=[[",".join(row)] for row in ROWS]),
    "weapons on their own tab": workbook(
        Gang=[row[:10] + row[15:] for row in ROWS], Weapons=[row[:1] + row[10:15] for row in ROWS]
    ),
}


@pytest.mark.parametrize("layout", SAME_GANG)
def test_a_table_as_people_lay_it_out_reads_like_the_clean_one(layout):
    assert sheets(SAME_GANG[layout]) == GANG


def test_merged_headings_name_the_columns_under_them():
    top = ["Name", "Stats", *[""] * 8, "Weapon", "", "", "", "", "Abilities"]
    second = ["", *ROWS[0][1:10], "Name", *ROWS[0][11:15], ""]

    def merge(book):
        for cells in ("A1:A2", "B1:J1", "K1:O1", "P1:P2"):
            book["Gang"].merge_cells(cells)

    assert sheets(workbook(merge, Gang=[top, second, *ROWS[1:]])) == GANG


def test_a_hidden_tab_is_listed_as_ignored():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    reading = read(workbook(hide, Gang=ROWS, Old=ROWS))
    assert len(reading.drafts) == 3
    assert [str(remark) for remark in reading.ignored] == ["Old: This tab is hidden."]


@pytest.mark.parametrize(
    ("typed", "value"),
    [("4.0", 4), ("4,0", 4), ("+1", 1), ("−1", -1), ("– 2", -2), ("-", 0), ("4E+00", 4), ("４", 4)],
)
def test_numbers_read_as_people_type_them(typed, value):
    (sheet,) = sheets(delimited([ROWS[0], [*ROWS[1][:14], typed]]))
    assert sheet.weapons[0].penetration == value


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("4.5", "Row 3, column C · Lamplighter: Dexterity is “4.5”, which is not a whole number."),
        ("1.000", "Row 3, column C · Lamplighter: Dexterity is “1.000”, which is not a whole"),
        ("11", "Row 3, column C · Lamplighter: Dexterity is 11, but it must be from 0 to 10."),
        ("", "Row 3 · Lamplighter: Missing: Dexterity. Write 0 or - for none."),
    ],
)
def test_a_doubtful_stat_is_reported_with_its_place_and_the_rest_are_offered(typed, problem):
    rows = gang_rows()
    rows[2][2] = typed
    names, (found,) = outcome(delimited(rows))
    assert names == ["Ottavia the Ferrywoman", "Bell Warden"]
    assert found.startswith(problem)


def test_two_columns_for_one_stat_are_refused():
    assert outcome(f"{HEADER},DEX\n{ADA},2") == (
        [],
        ["Row 1: Columns C (Dexterity) and K (DEX) both hold Dexterity. Keep only one."],
    )


def test_an_empty_command_is_offered_with_a_warning():
    assert outcome(f"{HEADER}\nAda,4,5,4,3,3,3,13,4,") == (
        ["Ada"],
        ["Row 2 · Ada: Missing: Command. Import this character only if it has none."],
    )


def test_an_unquoted_decimal_comma_does_not_shift_the_stats():
    names, (problem,) = outcome(f"{HEADER}\nAda,4,0,5,4,3,3,3,9,4,3")
    assert names == []
    assert "more cells than the header" in problem


def test_an_open_quote_does_not_swallow_characters_in_silence():
    names, (problem,) = outcome(f'{HEADER},Notes\n{ADA},\nBo{ADA[3:]},"oops\nCy{ADA[3:]},')
    assert names == ["Ada"]
    assert problem.startswith("Row 3: A quotation mark opens here")


def test_a_refused_characters_weapons_do_not_pass_to_the_one_above():
    text = f"{HEADER},Weapon,Damage\n{ADA},,\n,4,4,4,4,4,2,9,0,0,,\n,,,,,,,,,,Axe,1"
    reading = read(text)
    assert [draft.sheet.weapons for draft in reading.drafts] == [()]
    assert [str(problem) for problem in reading.problems] == ["Row 3: This character has no name."]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER},Weapon,RNG,EVD,DMG,PEN\n{ADA},Boathook,2,0,1,-1\n{ADA},Clapper,0,1,2,-2",
        f"{HEADER},Weapon,RNG,EVD,DMG,PEN\n{ADA},Boathook,2,,1,-1\nAda,,,,,,,,,,Clapper,,1,2,-2",
        f"{HEADER},Weapon,RNG,DMG,PEN,Weapon,EVD,DMG,PEN\n{ADA},Boathook,2,1,-1,Clapper,1,2,-2",
        f"{HEADER},Arma 1,Arma 2,Alcance 1,Evasión 2,Daño 1,Daño 2,Pen 1,Pen 2\n"
        f"{ADA},Boathook,Clapper,2,1,1,2,-1,-2",
    ],
)
def test_a_second_weapon_may_be_below_or_beside_the_first(text):
    assert [sheet.weapons for sheet in sheets(text)] == [(BOATHOOK, CLAPPER)]


def test_a_table_of_something_else_holds_no_characters():
    assert outcome("Name,Email,Phone\nAda,ada@example.org,555")[0] == []


def test_abilities_need_no_comma_after_a_number():
    (sheet,) = sheets(f"{HEADER},Abilities\n{ADA},Expert Offence(2) Expert Marksman (1); Brave")
    assert (sheet.expert_offence, sheet.expert_marksman, sheet.abilities) == (2, 1, "Brave")


def test_markup_in_a_name_is_refused_as_it_is_by_hand():
    assert outcome(f"{HEADER}\n<b>{ADA}") == (
        [],
        ["Row 2 · <b>Ada: A name is plain text: leave out markup such as <b>."],
    )


def test_two_equal_rows_are_two_characters():
    assert sheets(delimited([ROWS[0], ROWS[2], ROWS[2]])) == [GANG[1], GANG[1]]


def test_a_price_is_not_taken_for_a_spells_cost():
    (sheet,) = sheets(f"{HEADER},Cost,Spell,Cost,Difficulty,Effect\n{ADA},20,Fog,1,6,Hides")
    assert sheet.spells == (SpellLine("Fog", 1, 6, "Hides"),)


SAME_MAITE = {
    "a row for each trait": """\
Nombre;Convicción;Puntos;Karma;Rasgo;Tipo;Nivel
Maite Urrutia;Nadie se queda atrás;3;1;Fuerza;Atributo;2
;;;;Destreza;atributo;●●●●○
;;;;Percepción;;3
;;;;Atletismo;Primaria;3
Maite Urrutia;;;;Sigilo;Habilidad primaria;2
;;;;Primeros auxilios;secundaria;1
;;;;Cerraduras;especialidad;2""",
    "a column for each trait": """\
Nombre;Edad;Convicción;Karma;Fuerza;Destreza;Percepción;Atletismo (primaria);Primaria: Sigilo;\
Primeros auxilios (sec.);Cerraduras (especialidad);Nadar (primaria)
Maite Urrutia;34;Nadie se queda atrás (3);1;2;4;3;3;2;1;2;""",
    "headings over the columns": """\
;;;;Atributos;;;Habilidades primarias;;Secundarias;Especialidades
Nombre;Convicción;Puntos de convicción;Karma;Fuerza;Destreza;Percepción;Atletismo;Sigilo;\
Primeros auxilios;Cerraduras
Maite Urrutia;Nadie se queda atrás;3;1;2;4;3;3;2;1;2""",
    "lists in cells": """\
Name,Conviction,Conviction points,Karma,Attributes,Primary skills,Secondary skills,Specialties
Maite Urrutia,Nadie se queda atrás,3,1,"Fuerza 2, Destreza 4, Percepción 3",\
Atletismo: 3; Sigilo: 2,Primeros auxilios (1),Cerraduras 2""",
}


@pytest.mark.parametrize("layout", SAME_MAITE)
def test_a_narrative_table_may_be_long_or_wide(layout):
    assert sheets(SAME_MAITE[layout]) == [MAITE]


def test_a_skill_of_no_stated_kind_is_secondary_and_says_so():
    reading = read("Name,Strength,Riding\nAda,2,3")
    assert reading.drafts[0].sheet.traits == (
        TraitLine("Strength", "attribute", 2),
        TraitLine("Riding", "secondary", 3),
    )
    assert reading.problems[0].message.endswith("so they are secondary: Riding.")
