import pytest

from characters.selectors.sheets import sheet_of
from tests.characters.importing.samples import sheets
from tests.downloads import pieces_of


@pytest.mark.parametrize("route", ["characters_csv", "characters_json"])
def test_an_export_holds_the_sheets_that_the_member_sees_and_no_others(table, route):
    mine = table.narrative_character(karma=2, gm_notes="MARK", notes="=A1\nsecond line")
    card = table.carnevale_character(owner=table.rival, life_left=4, stunned=1)
    table.narrative_character("MARK", owner=table.rival)
    table.carnevale_character("MARK", owner=table.gm, is_off_stage=True)
    exported = table.player.get(route).content
    assert sheets(exported) == [sheet_of(table.reload(each)) for each in (mine, card)]
    assert b"MARK" not in exported
    assert len(sheets(table.player.get(route, mine=1).content)) == 1
    assert len(sheets(table.gm.get(route).content)) == 4


def test_a_template_downloads_under_a_plain_name(table):
    table.configure(name='Ñu "x"\r\n/..')
    response = table.player.get("import_template", "narrative")
    assert response["Content-Disposition"] == 'attachment; filename="nu-x-narrative.csv"'
    assert sheets(response.content)[0].ruleset == "narrative"
    assert table.player.get("import_template", "chess").status_code == 404


@pytest.mark.parametrize(
    ("browser", "start"),
    [
        ("es-ES,es;q=0.9", '"Nombre";'),
        ("es-MX,es;q=0.9,en-US;q=0.8", '"Nombre",'),
        ("es-419", '"Nombre",'),
        ("es-AR", '"Nombre";'),
        ("es,en-US;q=0.9", '"Nombre";'),
        ("es,es-MX;q=0.9", '"Nombre",'),
        ("en-GB", '"Name",'),
        ("de-DE,en;q=0.5", '"Name";'),
        ("", '"Name",'),
        ("not a language", '"Name",'),
    ],
)
def test_every_csv_has_the_separator_of_the_browsers_region(table, browser, start):
    def fetch(*route):
        return table.gm.client.get(table.gm.url(*route), headers={"Accept-Language": browser})

    assert fetch("characters_csv").content.decode("utf-8-sig").startswith(start)
    assert fetch("import_template", "carnevale").content.decode("utf-8-sig").startswith(start)
    table.gm.post("say", text="Hello")
    log = b"".join(pieces_of(fetch("log_csv"))).decode("utf-8-sig").splitlines()
    assert [line.split('"')[2][0] for line in log] == [start[-1]] * 2
