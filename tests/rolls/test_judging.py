import pytest

from campaigns.models import ShareLink
from tests.cast import text_of
from tests.story import card_text, contributes, is_pinned, rejudges, says, starts


@pytest.mark.parametrize("visibility", ["private", "blind", "secret"])
def test_revealing_numbers_the_roll_adds_its_karma_and_posts_a_line(table, dice, visibility):
    maite = table.narrative_character()
    dice.will_show(1, 1, 1, 8)
    hidden = table.gm.rolls(maite, dice=3, visibility=visibility, label="listens")
    assert table.player.rolls(dice=1).number == 1
    assert table.reload(maite.karma).value == 0
    assert table.player.post("reveal", hidden).status_code == 403

    before = table.revision
    assert table.gm.post("reveal", hidden).status_code == 204
    heard = text_of(table.rival.hears(before).replace("data: ", ""))
    assert "Disastrous botch" in heard
    assert "gema revealed roll #2 · Maite · listens" in heard
    assert table.gm.post("reveal", hidden).status_code == 409
    assert (table.reload(hidden).number, table.reload(maite.karma).value) == (2, 1)


def test_revealing_a_voided_roll_adds_no_karma(table, dice):
    maite = table.narrative_character()
    dice.will_show(1, 1, 1)
    hidden = table.player.rolls(maite, dice=3, visibility="private")
    table.gm.post("void", hidden, **{"void-reason": "not your turn"})
    table.gm.post("reveal", hidden)
    assert table.reload(maite.karma).value == 0
    assert "when it is revealed" not in card_text(table.rival, hidden)


def test_rejudging_reads_the_same_faces_and_gives_back_a_wager_that_now_wins(table, dice):
    maite = table.narrative_character(conviction=3)
    dice.will_show(7, 6, 2)
    first = table.player.rolls(maite, dice=1, wager=2, difficulty=8, label="climbs")
    assert table.reload(maite).conviction == 1
    table.configure(must_exceed=True)

    second = rejudges(table.gm, first, 6)
    assert (second.author, second.text, second.number) == (table.player.member, "climbs", 2)
    assert second.rolls.get().faces == [7, 6, 2]
    assert table.reload(maite).conviction == 3
    assert "Voided by gema Re-judged at difficulty 6." in card_text(table.rival, first)
    assert "Done well" in card_text(table.rival, second)
    assert "roll #1, first read at difficulty 8" in card_text(table.rival, second)


def test_a_rejudged_roll_stays_hidden_and_stays_entered_by_hand(table):
    table.configure(real_dice=True)
    first = table.player.rolls(dice=2, faces="7 7", visibility="private")
    second = rejudges(table.gm, first, 8)
    assert "entered by hand" in card_text(table.player, second)
    assert "rolled privately" in card_text(table.rival, second)
    assert "difficulty" not in card_text(table.rival, first) + card_text(table.rival, second)


def test_a_rejudged_roll_takes_the_first_ones_place_in_its_action(table, dice):
    action = starts(table.gm, needed=3, max_rolls=1)
    first = contributes(table.player, action, dice, 5, 5, 8)
    second = rejudges(table.gm, first, 5)
    assert "3 of 3 successes · 1 of 1 roll · Completed" in card_text(table.rival, second)
    assert not is_pinned(table.rival, action)


def test_rejudging_is_refused_with_the_reason(table, dice):
    dice.will_show(7)
    first = table.player.rolls(dice=1)

    def asks(person, entry, difficulty):
        return person.post("rejudge", entry, **{"rejudge-difficulty": difficulty})

    assert asks(table.player, first, 2).status_code == 403
    assert "Choose another" in asks(table.gm, first, 6).text
    assert "from 2 to 10" in asks(table.gm, first, 99).text
    assert "Only a narrative roll" in asks(table.gm, starts(table.gm), 5).text
    assert table.reload(first).voided_at is None
    rejudges(table.gm, first, 8)
    assert asks(table.gm, first, 9).status_code == 409


def test_a_rejudged_roll_of_a_completed_action_still_counts_in_its_place(table, dice):
    action = starts(table.gm, needed=6)
    first = contributes(table.player, action, dice, 5, 5, 5, 5, 2)
    last = contributes(table.player, action, dice, *[8] * 6)
    before = table.revision
    second = rejudges(table.gm, rejudges(table.gm, first, 9), 5)
    assert "4 of 6 successes · 1 roll" in card_text(table.rival, second)
    assert "10 of 6 successes · 2 rolls · Completed" in card_text(table.rival, last)
    assert f'id="entry-{last.pk}"' in table.rival.hears(before)


def test_a_rejudged_roll_keeps_its_scene_its_link_and_a_flourish_that_it_still_earns(table, dice):
    scene = says(table.gm, "The crypt", "scene")
    dice.will_show(10, 7, 1)
    first = table.player.rolls(dice=3)
    table.player.post("flourish", first, text="With a bow")
    table.gm.post("share", first)
    link = ShareLink.objects.get()
    says(table.gm, "The roof", "scene")

    second = rejudges(table.gm, first, 7)
    assert (second.scene, table.reload(link).entry) == (scene, second)
    assert "With a bow" in card_text(table.rival, second)
    assert f'id="entry-{second.pk}"' in table.rival.reads("log", q="bow")
    assert "With a bow" not in card_text(table.rival, rejudges(table.gm, second, 8))


def test_a_revealed_roll_says_how_many_hidden_ones_lay_between_its_rollers_public_ones(table, dice):
    dice.always_show(7)

    def secret():
        return table.gm.rolls(dice=1, visibility="secret")

    def revealed(entry):
        assert table.gm.post("reveal", entry).status_code == 204
        return card_text(table.rival, entry)

    alone = secret()
    table.gm.rolls(dice=1)
    voided, chosen = secret(), secret()
    table.gm.post("void", voided, **{"void-reason": "not good enough"})
    table.player.rolls(dice=1)
    third = secret()
    table.gm.rolls(dice=1)
    latest = secret()
    assert "gema made no other hidden roll" in revealed(alone)
    assert "gema made 2 other hidden rolls" in revealed(chosen)
    # Neither re-judging it later nor revealing its neighbour hides the others.
    assert "gema made 2 other hidden rolls" in revealed(rejudges(table.gm, third, 5))
    assert "gema made no other hidden roll" in revealed(latest)
    secret()
    assert "gema made no other hidden roll" in card_text(table.rival, latest)
