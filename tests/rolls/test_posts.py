import pytest

from campaigns.models import LogEntry
from tests.story import says


def test_a_line_reaches_the_others_as_text_with_its_line_breaks(table):
    before = table.revision
    entry = says(table.player, '<p class="verdict">Perfect</p>\r\n\r\n\r\n\r\nsecond  \r\n')
    assert entry.text == '<p class="verdict">Perfect</p>\n\nsecond'
    heard = table.rival.hears(before)
    assert "&lt;p class=&quot;verdict&quot;&gt;" in heard
    assert 'class="verdict' not in heard
    assert 'class="card ' not in heard
    assert entry.number is None


def test_a_player_speaks_as_their_own_character_only(table):
    maite = table.narrative_character()
    assert says(table.player, "Follow me", maite).speaker == "Maite"
    response = table.rival.post("say", text="I confess", voice=maite)
    assert response.status_code == 422
    assert "not one of your characters" in response.text
    assert "I confess" in response.text


@pytest.mark.parametrize("voice", ["narration", "scene"])
def test_only_a_gm_narrates(table, voice):
    assert table.player.post("say", text="Night falls", voice=voice).status_code == 403
    assert says(table.gm, "Night falls", voice).kind == voice
    assert "Night falls" in table.player.reads()


@pytest.mark.parametrize(
    ("text", "voice", "reason"),
    [
        (" \n ", "", "Write something first"),
        ("x" * 8001, "", "at most 8000"),
        ("a\x00b", "", "Null characters"),
        ("two\nlines", "scene", "one line"),
        ("hello", "9" * 30, "less than or equal"),
        ("hello", "roll", "whole number"),
    ],
    ids=["empty", "long", "nul", "scene", "huge id", "another kind"],
)
def test_bad_words_are_refused_with_the_reason(table, text, voice, reason):
    response = table.gm.post("say", text=text, voice=voice)
    assert response.status_code == 422
    assert reason in response.text
    assert not LogEntry.objects.exists()


def test_retracted_words_are_gone_from_the_table_and_from_searches(table):
    entry = says(table.player, "a regrettable remark")
    assert table.rival.post("retract", entry).status_code == 403
    assert table.player.post("retract", entry).status_code == 204
    assert "regrettable" not in table.gm.reads()
    assert "Retracted by pau" in table.gm.reads()
    assert not table.gm.get("log", q="regrettable").context["log"].cards
    assert table.gm.post("retract", entry).status_code == 409


def test_a_roll_cannot_be_retracted(table, dice):
    dice.will_show(1)
    entry = table.player.rolls(dice=1, label="leaps")
    assert table.player.post("retract", entry).status_code == 409
    assert table.reload(entry).voided_at is None


def test_retracting_a_heading_returns_its_entries_to_the_scene_before(table):
    docks = says(table.gm, "The docks", "scene")
    typo = says(table.gm, "The palce", "scene")
    line = says(table.player, "Here we are")
    assert line.scene == typo
    table.gm.post("retract", typo)
    assert table.reload(line).scene == docks
    assert says(table.player, "Still here").scene == docks


def test_n8_the_roller_is_invited_to_describe_a_flourish_on_the_card(table, dice):
    dice.will_show(10, 7)
    entry = table.player.rolls(dice=2, label="leaps")
    assert "Describe your flourish" in table.player.reads()
    assert "Describe your flourish" not in table.rival.reads()
    assert table.gm.post("flourish", entry, text="Mine now").status_code == 403

    assert table.player.post("flourish", entry, text="With a pirouette").status_code == 204
    assert "With a pirouette" in table.rival.reads("log", q="PIROUETTE")

    assert table.gm.post("retract", entry).status_code == 204
    assert not table.rival.get("log", q="pirouette").context["log"].cards
    assert "pirouette" not in table.rival.reads("log", q="leaps")
    assert table.reload(entry).voided_at is None


def test_a_roll_with_no_flourish_takes_no_description(table, dice):
    dice.will_show(10, 1)
    entry = table.player.rolls(dice=2)
    assert "no flourish" in table.player.post("flourish", entry, text="Ta-da").text


def test_asking_to_describe_a_blind_roll_tells_nothing_of_its_dice(table, dice):
    dice.will_show(10, 2)
    rolls = [table.player.rolls(dice=1, visibility="blind") for _ in range(2)]
    replies = [table.player.post("flourish", entry, text="Ta-da") for entry in rolls]
    assert {(reply.status_code, reply.text) for reply in replies} == {
        (403, "That roll is hidden from you.")
    }
