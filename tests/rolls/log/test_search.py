import pytest

from campaigns.models import LogEntry
from campaigns.services.leaving import delete_account
from characters.services.numbers import note_appearances
from rolls.log.search import LogFilter, filtered_entries
from rolls.log.words import update_words
from rolls.models import CardWords
from tests.cast import text_of
from tests.config.release import RELEASES
from tests.config.transfer.importing import bring_in
from tests.fight import Fight, accepted
from tests.story import calls, contributes, says, starts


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


def test_a_narrative_card_is_found_by_each_name_and_text_on_it(table, dice):
    maite = table.narrative_character("Kılıç O’Hara")
    dice.always_show(10)
    stealth, locks = (maite.traits.get(name=name) for name in ("Stealth", "Locks"))
    roll = table.player.rolls(maite, skill=stealth, beside=locks, dice=3, wager=1)
    assert finds(table.rival, q="KILIC o'hara pau stealth locks nobody behind") == [roll]

    accepted(table.player.post("flourish", roll, text="A cartwheel"))
    assert finds(table.rival, q="cartwheel") == [roll]
    accepted(table.player.post("retract", roll))
    assert not CardWords.objects.filter(in_full__contains="cartwheel").exists()
    assert finds(table.rival, q="cartwheel") == []

    accepted(table.gm.post("void", roll, **{"void-reason": "Wrong sheet"}))
    assert finds(table.rival, q="wrong gema") == [roll]


def test_a_carnevale_card_is_found_by_what_each_step_adds(table, dice):
    fight = Fight(table, dice)
    fumble = fight.attacks(1, 2, 2, 2)
    assert finds(table.gm, q="boathook bruno rita") == [fumble]
    assert finds(table.gm, q="knife") == []
    dice.always_show(2)
    fight.answers(table.gm, weapon="Knife")
    assert finds(table.gm, q="knife gema") == [fumble]

    spell = {"action": f"magic:{fight.undertow.pk}"}
    failed, cast = fight.rolls(2, 2, 2, **spell), fight.rolls(8, 8, 8, **spell)
    assert finds(table.rival, q="undertow") == [cast, failed]
    assert finds(table.rival, q="canal rises") == [cast]
    fight.set(fight.ottavia, name="Livia")
    assert finds(table.rival, q="livia") == [cast, failed, fumble]  # Each cost her Will or Life.

    lucky = fight.rolls(8, 8, 8, action="basic:mind", rerolls=1, reroll_source="Lucky coin")
    assert finds(table.rival, q="coin") == [lucky]


def test_calls_actions_and_notices_are_found_by_the_names_on_them(table, dice):
    maite = table.narrative_character()
    spy = table.narrative_character("The Spy", owner=table.gm, is_off_stage=True)
    call = calls(table.gm)
    action = starts(table.gm, contributors=[maite.pk, spy.pk])
    roll = contributes(table.player, action, dice, 8, character=maite, label="listens")
    Fight(table, dice)
    accepted(table.gm.post("new_game", gangs=[":Ferrymen"]))

    assert finds(table.rival, q="maite") == [roll, action, call]
    assert finds(table.rival, q="vault") == [roll, action]
    assert finds(table.rival, q="spy") == []
    assert finds(table.rival, q="ferrymen") == [LogEntry.objects.latest("pk")]
    assert finds(table.rival, q="gema") == [action, call]


def test_a_hidden_roll_is_found_only_by_what_its_reader_is_shown(table, dice):
    maite = table.narrative_character()
    dice.always_show(5)
    skill = maite.traits.get(name="Stealth")
    blind = table.player.rolls(maite, skill=skill, visibility="blind", label="listens")
    table.gm.rolls(maite, skill=skill, visibility="secret", label="listens")
    accepted(table.gm.post("void", blind, **{"void-reason": "botched"}))

    words = ["maite", "pau", "gema", "listens", "stealth", "botched"]
    for person, shown in (table.rival, 3), (table.player, 4):
        assert [finds(person, q=word) for word in words] == [[blind]] * shown + [[]] * (6 - shown)
    assert finds(table.gm, q=" ".join(words)) == [blind]


def test_a_deleted_accounts_name_finds_nothing(table):
    line = says(table.player, "hello")
    assert finds(table.gm, q="pau") == [line]
    delete_account(user=table.player.user)
    assert finds(table.gm, q="pau") == []


def test_a_campaign_exported_by_1_0_0_is_searched_like_a_new_one(table):
    member = bring_in(table.outsider, (RELEASES / "1.0.0/campaign.json").read_text("utf-8"))
    assert CardWords.objects.count() == member.campaign.entries.count()
    assert filtered_entries(member, LogFilter("tomaso footsteps")).get().kind == "call"


def test_a_search_reads_again_only_what_has_changed(table, django_assert_num_queries):
    says(table.player, "hello")
    update_words(table.campaign.pk)
    with django_assert_num_queries(1):
        update_words(table.campaign.pk)
