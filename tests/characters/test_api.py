from tests.api import Bot


def test_a_narrative_sheet_is_its_players_and_the_gms(table):
    maite = table.narrative_character(karma=2, gm_notes="A spy")
    path = f"characters/{maite.pk}"
    for person in table.player, table.gm:
        sheet = Bot(person).reads(path)["sheet"]
        assert sheet["traits"][0] == {"name": "Dexterity", "kind": "attribute", "rating": 4}
        assert "A spy" not in str(sheet)
    seen = Bot(table.rival).reads(path)
    assert (seen["name"], seen["karma"], seen["sheet"]) == ("Maite", 2, None)


def test_a_carnevale_card_lies_open(table):
    ottavia = table.carnevale_character(life_left=9)
    sheet = Bot(table.rival).reads(f"characters/{ottavia.pk}")["sheet"]
    assert (sheet["life"], sheet["life_left"]) == (13, 9)


def test_players_do_not_know_of_a_character_off_stage(table):
    table.narrative_character()
    doge = table.carnevale_character("Doge", table.gm, is_off_stage=True, karma=1)
    player = Bot(table.player)
    assert [each["name"] for each in player.reads("characters")["characters"]] == ["Maite"]
    assert player.get(f"characters/{doge.pk}").status_code == 404
    assert "Doge" not in player.get("karma").text
    assert player.reads("karma")["entries"] == []
    assert len(Bot(table.gm).reads("characters")["characters"]) == 2


def test_everyone_sees_karma_but_its_ledger_goes_with_the_sheet(table, dice):
    maite = table.narrative_character(karma=1)
    dice.will_show(1, 1, 1)
    entry = table.player.rolls(maite, dice=3)
    own, others = Bot(table.player).reads("karma", limit=1), Bot(table.rival).reads("karma")
    assert others == {
        "characters": [{"id": maite.pk, "name": "Maite", "karma": 2}],
        "entries": [],
        "next": None,
    }
    [change] = own["entries"]
    assert (change["amount"], change["cause"], change["entry"]) == (1, "roll", entry.pk)
    assert own["next"] == change["id"]
