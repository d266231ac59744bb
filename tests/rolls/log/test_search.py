import pytest

from campaigns.models import LogEntry
from characters.services.numbers import note_appearances
from tests.cast import text_of
from tests.story import says


def finds(person, **query):
    return [card.entry for card in person.get("log", **query).context["log"].cards]


def test_text_is_found_whatever_its_case_and_accents(table):
    line = says(table.player, "La CANCIÓN del gondolero")
    says(table.player, "Otra canción, 100% distinta")
    assert finds(table.rival, q="gondolero cancion") == [line]
    assert finds(table.rival, q="GÓNDOL") == [line]
    assert finds(table.rival, q="l%o") == []


def test_each_filter_narrows_the_log_and_they_combine(table, dice):
    maite = table.narrative_character()
    dice.will_show(8, 1, 8)
    early = table.player.rolls(maite, dice=1)
    scene = says(table.gm, "The docks", "scene")
    botch = table.player.rolls(maite, dice=1)
    line = says(table.player, "Oops", maite)
    ritas = table.rival.rolls(dice=1)

    assert finds(table.gm, character=maite.pk) == [line, botch, early]
    assert finds(table.gm, player=table.rival.member.pk) == [ritas]
    assert finds(table.gm, kind="message") == [line]
    assert finds(table.gm, outcome="narrative-botch") == [botch]
    assert finds(table.gm, outcome="carnevale-success") == []
    assert finds(table.gm, scene=scene.pk) == [ritas, line, botch, scene]
    assert finds(table.gm, scene=scene.pk, outcome="narrative-success") == [ritas]
    assert finds(table.gm, q="#2") == [botch]
    page = table.gm.reads("log", scene=scene.pk, outcome="narrative-botch")
    assert "Outcome: Botch Scene: The docks" in text_of(page)


def test_older_pages_keep_the_filter(table):
    for count in range(32):
        says(table.player, f"bell {count}")
    says(table.player, "book")
    response = table.player.get("log", q="bell")
    before = response.context["log"].older_than
    assert f"?q=bell&amp;before={before}" in response.text
    assert [e.text for e in finds(table.player, q="bell", before=before)] == ["bell 1", "bell 0"]


def test_a_filter_tests_only_what_the_member_can_see(table, dice):
    maite, other = table.narrative_character(), table.narrative_character("Iker")
    dice.will_show(1)
    blind = table.player.rolls(maite, dice=1, visibility="blind", label="listens")
    note_appearances(blind, other)

    assert finds(table.gm, outcome="narrative-botch", character=other.pk) == [blind]
    assert finds(table.player, outcome="narrative-botch") == []
    assert finds(table.player, q="listens") == [blind]
    assert finds(table.rival, q="listens") == []
    assert finds(table.rival, character=maite.pk) == [blind]
    assert finds(table.rival, character=other.pk) == []


def test_an_off_stage_character_is_not_a_choice(table):
    spy = table.narrative_character("The Spy", owner=table.gm, is_off_stage=True)
    page = table.player.reads("log", character=spy.pk)
    assert "The Spy" not in page
    assert "not one of the choices" in page


@pytest.mark.parametrize(
    "query", [{"q": "a\x00"}, {"q": "x" * 500}, {"scene": "9" * 40}, {"before": "-"}, {"kind": "?"}]
)
def test_a_mangled_address_finds_nothing_and_says_so(table, query):
    says(table.player, "hello")
    page = table.player.reads("log", **query)
    assert "Nothing matches" in page
    assert f'id="entry-{LogEntry.objects.get().pk}"' not in page
