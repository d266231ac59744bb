import pytest
from django.utils import timezone

from campaigns.errors import Refused
from campaigns.models import LogEntry
from characters.services.points import spend_karma
from rolls.services.void import void_roll
from tests.cast import text_of
from tests.races import race


def void(person, entry, reason="wrong character"):
    return person.post("void", entry, **{"void-reason": reason})


@pytest.fixture
def maite(table):
    return table.narrative_character(conviction=3)


@pytest.fixture
def disaster(table, dice, maite):
    dice.always_show(1)
    return table.player.rolls(maite, dice=2, wager=2)


def test_a_void_gives_back_what_the_roll_cost_once(table, maite, disaster):
    assert void(table.gm, disaster).status_code == 204
    assert void(table.gm, disaster).status_code == 409
    assert (table.reload(maite).conviction, table.reload(maite.karma).value) == (3, 0)
    page = table.rival.reads()
    assert "card--void" in page
    assert "Voided by gema wrong character Given back to Maite: Conviction +2." in text_of(page)


def test_the_card_says_what_could_not_be_given_back(table, maite, disaster):
    table.gm.post("adjust_points", maite, field="conviction", by=8)
    table.gm.post("change_karma", maite, do="spend")
    void(table.gm, disaster)
    assert (table.reload(maite).conviction, table.reload(maite.karma).value) == (10, 0)
    assert text_of(table.player.reads()).count("1 point could not be undone") == 2
    assert sum(maite.karma.entries.values_list("amount", flat=True)) == 0


def test_a_void_needs_a_reason_and_a_gm(table, disaster):
    assert void(table.gm, disaster, reason=" ").status_code == 422
    assert void(table.player, disaster).status_code == 403
    assert table.reload(disaster).voided_at is None


def test_a_hidden_rolls_void_shows_without_its_reason(table, dice, maite):
    dice.always_show(2)
    entry = table.player.rolls(maite, dice=2, wager=1, visibility="private")
    before = table.revision
    void(table.gm, entry, reason="it failed unfairly")
    heard = table.rival.hears(before)
    assert "Voided by gema" in heard
    assert "unfairly" not in heard
    assert "Given back" not in heard


def test_spent_karma_gets_a_card_and_needs_karma_and_an_active_character(table):
    maite = table.narrative_character(karma=1)
    assert table.gm.post("change_karma", maite, do="spend", reason="Rain").status_code == 204
    assert "Karma comes due Rain" in text_of(table.rival.reads())
    refused = table.gm.post("change_karma", maite, do="spend")
    assert (refused.status_code, refused.content) == (
        422,
        b"There is not that much karma: the sheet has 0.",
    )
    type(maite).objects.update(retired_at=timezone.now())
    assert b"retired" in table.gm.post("change_karma", maite, do="grant").content
    assert LogEntry.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_gms_at_once_void_once(table, maite, disaster):
    results = race(2, lambda: void_roll(member=table.gm.member, entry_id=disaster.pk, reason="no"))
    assert sorted(isinstance(result, Refused) for result in results) == [False, True]
    assert table.reload(maite).conviction == 3


@pytest.mark.django_db(transaction=True)
def test_two_gms_at_once_spend_the_last_karma_once(table):
    maite = table.narrative_character(karma=1)
    results = race(2, lambda: spend_karma(member=table.gm.member, character_id=maite.pk))
    assert sorted(isinstance(result, Refused) for result in results) == [False, True]
    assert (table.reload(maite.karma).value, LogEntry.objects.count()) == (0, 1)
