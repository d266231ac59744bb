import re

import pytest

from campaigns.models import LogEntry
from rolls import dice as real_dice
from rolls.models import Roll
from tests.cast import text_of


def traits(character):
    return {trait.name: trait for trait in character.traits.all()}


def test_the_random_source_shows_every_face_and_no_other():
    assert set(real_dice.throw(2000)) == set(range(1, 11))


def test_a_roll_from_the_sheet_explains_itself_to_everyone(table, dice):
    maite = table.narrative_character()
    dice.will_show(10, 8, 7, 1, 4, 3, 2)
    table.player.rolls(
        maite,
        attribute=traits(maite)["Dexterity"],
        skill=traits(maite)["Stealth"],
        wager=1,
        difficulty=7,
        label="picks the lock",
    )
    card = text_of(table.rival.reads())
    assert "Maite picks the lock" in card
    assert "Dexterity 4 + Stealth 2 + 1 conviction = 7 dice · difficulty 7 (hard)" in card
    assert "10 ✓✓ ×2 8 ✓ 7 cancelled 1 ← cancels 4 3 2" in card
    assert "Perfect 3 successes · with a flourish" in card
    assert "Nobody is left behind 1 conviction wagered and kept." in card
    assert table.reload(maite).conviction == 3


@pytest.mark.parametrize(("field", "count"), [("skill", 6), ("beside", 4)])
def test_n15_a_specialty_ignores_ones_and_adds_dice_only_as_the_skill(table, dice, field, count):
    maite = table.narrative_character()
    dice.will_show(1, 1, 7, 2, 2, 2)
    sheet = traits(maite)
    entry = table.player.rolls(maite, attribute=sheet["Dexterity"], **{field: sheet["Locks"]})
    roll = entry.rolls.get()
    assert (len(roll.faces), roll.outcome) == (count, "success")
    assert "1 ignored 1 ignored" in text_of(table.player.reads())


def test_n12_a_failed_wager_costs_the_conviction(table, dice):
    maite = table.narrative_character(conviction=3)
    dice.will_show(2, 3, 4, 5)
    table.player.rolls(maite, dice=2, wager=2, difficulty=6)
    assert table.reload(maite).conviction == 1
    assert "2 conviction wagered and lost" in table.rival.reads()


def test_n13_too_few_successes_fail(table, dice):
    dice.will_show(7, 8, 2)
    table.player.rolls(dice=3, needed=3)
    assert "Failure 2 of 3 successes" in text_of(table.player.reads())


def test_n11_karma_past_three_is_lost_and_the_card_says_so(table, dice):
    table.configure(karma_rule="scaled")
    maite = table.narrative_character(karma=2)
    dice.always_show(1)
    table.player.rolls(maite, dice=5)
    assert table.reload(maite.karma).value == 3
    assert "Maite gains 1 karma. Karma stops at 3, so 2 is lost." in text_of(table.rival.reads())


def test_an_old_card_keeps_its_names_and_house_rules(table, dice):
    maite = table.narrative_character()
    dice.will_show(6, 2)
    table.player.rolls(maite, attribute=traits(maite)["Wits"])
    table.configure(must_exceed=True)
    maite.traits.all().delete()
    assert "Wits 2 = 2 dice · difficulty 6 (normal) 6 ✓ 2 Done" in text_of(table.player.reads())


@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"dice": 31}, "dice", "This runs from 0 to 30."),
        ({"dice": 29, "wager": 2}, "dice", "A roll takes 1 to 30 dice, and this makes 31."),
        ({"dice": 0}, "dice", "A roll takes 1 to 30 dice, and this makes 0."),
        ({"dice": 3, "difficulty": 99}, "difficulty", "This runs from 2 to 10."),
        ({"dice": 3, "modifier": "many"}, "modifier", "Enter a whole number."),
        ({"dice": 3, "wager": 4}, "wager", "You cannot wager 4 conviction while holding 3."),
        ({"dice": 3, "wager": 1, "visibility": "blind"}, "wager", "takes no wager"),
        ({"dice": 3, "label": "x" * 5000}, "label", "at most 200 characters"),
        ({"dice": 3, "label": "a\0b"}, "label", "Null characters"),
        ({"dice": 3, "visibility": "secret"}, "visibility", "Only a GM can roll in secret."),
        ({"dice": 3, "faces": "1 2 3"}, "faces", "has not allowed real dice"),
        ({"skill": 999_999}, "skill", "That trait is not on the sheet."),
    ],
)
def test_bad_input_is_told_beside_its_field_and_changes_nothing(table, fields, field, message):
    maite = table.narrative_character()
    before = table.revision
    response = table.player.post("roll_narrative", character=maite, **{"label": "typed"} | fields)
    html = response.content.decode()
    assert response.status_code == 422
    assert message in re.search(rf'id="id_{field}_error"[^>]*>([^<]*)', html)[1]
    assert f'value="{fields.get("label", "typed")}"' in html
    assert (Roll.objects.count(), table.revision) == (0, before)


def test_nobody_rolls_for_someone_elses_character_or_learns_its_sheet(table):
    maite = table.narrative_character()
    response = table.rival.post("roll_narrative", character=maite, dice=3)
    assert response.status_code == 422
    assert "That is not one of your characters." in response.content.decode()
    for page in (response.content.decode(), table.rival.reads("roller", **{"as": maite.pk})):
        assert "Stealth" not in page
        assert "Nobody is left behind" not in page


def test_markup_stays_text(table, dice):
    dice.always_show(7)
    table.player.rolls(table.narrative_character("<i>Maite</i>"), dice=1, label="<script>x")
    for page in (table.gm.reads(), table.gm.hears(0)):
        assert "&lt;i&gt;Maite" in page
        assert "<i>Maite" not in page
        assert "<script>x" not in page


def test_a_repeated_request_rolls_once_and_a_different_one_is_told(table, dice):
    dice.will_show(7, 7)
    for _ in range(2):
        assert table.player.post("roll_narrative", key="k", dice=2).status_code == 204
    assert table.player.post("roll_narrative", key="k", dice=3).status_code == 409
    assert Roll.objects.count() == 1


def test_a_failure_half_way_leaves_no_roll(table, dice, monkeypatch):
    maite = table.narrative_character()
    dice.always_show(1)
    monkeypatch.setattr("campaigns.models.KarmaEntry.save", lambda *a, **k: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.player.rolls(maite, dice=3, wager=1)
    assert not LogEntry.objects.exists()
    assert (table.reload(maite).conviction, table.reload(maite.karma).value) == (3, 0)


def test_roll_again_follows_the_sheet_and_is_for_the_roller_alone(table, dice):
    maite = table.narrative_character()
    dice.always_show(7)
    first = table.player.rolls(maite, attribute=traits(maite)["Wits"], label="listens")
    maite.traits.filter(name="Wits").update(rating=3)
    assert table.rival.post("roll_narrative_again", first).status_code == 422
    assert table.player.post("roll_narrative_again", first).status_code == 204
    again = Roll.objects.last()
    assert (again.entry.text, again.entry.number, len(again.faces)) == ("listens", 2, 3)


def test_the_preview_shows_the_sum_and_throws_nothing(table, dice):
    maite = table.narrative_character()
    sheet = traits(maite)
    choice = {"attribute": sheet["Dexterity"].pk, "skill": sheet["Lore"].pk, "modifier": -1}
    form = table.player.reads("preview_narrative", character=maite.pk, wager=1, **choice)
    assert "Dexterity 4 + Lore 1 − 1 + 1 conviction = 5 dice" in form
    assert not Roll.objects.exists()
