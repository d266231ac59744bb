"""A void leaves each number as it would be had that entry never happened."""

import random

import pytest

from campaigns.models import EntryKind, KarmaCause, LogEntry
from campaigns.services.karma import change_karma
from campaigns.services.log import post_entry
from campaigns.services.writing import writing
from characters.models import SheetChange
from characters.services.bulk_actions import restore_points
from characters.services.editing import set_number
from characters.services.numbers import change_number
from rolls.services.void import void_roll
from tests.fight import Fight, accepted


@pytest.fixture
def fight(table, dice):
    return Fight(table, dice)


def void(table, entry):
    void_roll(member=table.gm.member, entry_id=entry.pk, reason="a slip")


def hit(fight, damage):
    accepted(fight.table.gm.post("deal_damage", victims=fight.bruno, damage=damage, direct="on"))
    return LogEntry.objects.latest("pk")


def test_will_that_a_voided_critical_gave_back_stays_spent(table, fight):
    fight.set(fight.ottavia, will=1, will_left=1)
    fight.set(fight.undertow, cost=1)
    spell = fight.rolls(10, 8, 2, action=f"magic:{fight.undertow.pk}")
    accepted(table.player.post("adjust_points", fight.ottavia, field="will_left", by=-1))
    void(table, spell)
    assert fight.now(fight.ottavia).will_left == 0


def test_a_later_hit_counts_in_full_once_an_earlier_one_is_voided(table, fight):
    fight.set(fight.bruno, life=9, life_left=9)
    first, second = hit(fight, 5), hit(fight, 10)
    void(table, first)
    assert fight.now(fight.bruno).life_left == 0
    assert "Bruno, Life: 5 points could not be undone" in fight.card(first)
    void(table, second)
    assert fight.now(fight.bruno).life_left == 9


@pytest.mark.parametrize("as_released", [False, True])
def test_a_void_does_not_reach_into_a_new_game(table, fight, as_released):
    first = hit(fight, 5)
    accepted(table.gm.post("new_game", gangs=":Bells"))
    if as_released:
        SheetChange.objects.update(is_reset=False)
    hit(fight, 3)
    void(table, first)
    assert fight.now(fight.bruno).life_left == 7


class Model:
    """The same play, replayed from its beginning with the voided entries left out."""

    def __init__(self):
        self.events, self.voided = [], set()

    def numbers(self):
        start, life, karma = 10, 10, 0
        for what, number, entry in self.events:
            if entry in self.voided:
                continue
            if what == "life":
                life = max(0, min(start, life + number))
            elif what == "karma":
                karma = max(0, min(3, karma + number))
            elif what == "restore":
                life = start
            elif what == "set life":
                life = number
            elif what == "set karma":
                karma = number
        return life, karma


@pytest.mark.parametrize("seed", range(4))
def test_any_voids_give_what_a_replay_without_them_gives(table, seed):
    chance, model, gm = random.Random(seed), Model(), table.gm.member
    bruno = table.carnevale_character(life=10)
    standing = []

    def entry_that_changes_numbers():
        with writing(gm):
            entry = post_entry(member=gm, kind=EntryKind.KARMA)
            for what in chance.choices(["life", "karma"], k=chance.randint(1, 3)):
                if what == "life":
                    by = chance.randint(-7, 4)
                    change_number(member=gm, character=bruno, field="life_left", by=by, entry=entry)
                else:
                    by, cause = chance.randint(-2, 2), KarmaCause.ROLL
                    change_karma(member=gm, track=bruno.karma, by=by, cause=cause, entry=entry)
                model.events.append((what, by, entry.pk))
        standing.append(entry)

    def void_one():
        if standing:
            entry = standing.pop(chance.randrange(max(0, len(standing) - 4), len(standing)))
            void(table, entry)
            model.voided.add(entry.pk)

    def restore():
        restore_points(member=gm, character_ids=[bruno.pk])
        model.events.append(("restore", 0, None))

    def type_a_number():
        at = chance.randrange(2)
        seen, value = model.numbers()[at], chance.randint(0, 3)
        field = ("life_left", "karma")[at]
        set_number(
            member=gm, character_id=bruno.pk, field=field, seen=seen, value=value, choices={}
        )
        if value != seen:
            model.events.append((("set life", "set karma")[at], value, None))

    moves = [entry_that_changes_numbers, void_one, restore, type_a_number]
    for move in chance.choices(moves, weights=[8, 5, 1, 1], k=45):
        move()
        now = table.reload(bruno)
        assert (now.life_left, now.karma.value) == model.numbers()
    assert len(model.voided) > 5


def test_a_void_follows_a_starting_value_that_was_raised_meanwhile(table, fight):
    first = hit(fight, 5)
    raised = {"field": "life", "seen": 10, "value": 12, "choices": {}}
    set_number(member=table.gm.member, character_id=fight.bruno.pk, **raised)
    void(table, first)
    assert fight.now(fight.bruno).life_left == 12
