import pytest

from rolls.presenters.statistics import fairness
from rolls.services.void import void_roll
from rolls.statistics.fairness import chance_of_being_this_uneven
from rolls.statistics.report import campaign_report
from tests.cast import text_of
from tests.fight import Fight


def test_outcomes_stand_beside_what_each_rolls_own_odds_expected(table, dice):
    maite = table.narrative_character()
    dice.will_show(10, 1, 10)
    for difficulty in (6, 6, 10):
        table.player.rolls(maite, dice=1, difficulty=difficulty)
    said = text_of(table.rival.reads("statistics"))
    assert "Maite Narrative · 3 rolls" in said
    assert "Success 2 1.1 Failure 0 1.6 Botch 1 0.3" in said
    assert campaign_report(table.rival.member).faces == [1, 0, 0, 0, 0, 0, 0, 0, 0, 2]


def test_voided_and_hand_entered_rolls_are_left_out(table, dice):
    table.configure(real_dice=True)
    dice.will_show(7)
    void_roll(member=table.gm.member, entry_id=table.player.rolls(dice=1).pk, reason="")
    table.player.rolls(dice=1, faces="10")
    assert "Nothing to count yet" in table.gm.reads("statistics")


def test_each_member_counts_only_the_rolls_that_they_may_see(table, dice):
    dice.will_show(1, 2, 3, 4)
    table.player.rolls(dice=1)
    table.player.rolls(dice=1, visibility="private")
    table.player.rolls(dice=1, visibility="blind")
    table.gm.rolls(dice=1, visibility="secret")
    people = table.gm, table.player, table.rival
    counted = [campaign_report(person.member).faces[:4] for person in people]
    assert counted == [[1, 1, 1, 1], [1, 1, 0, 0], [1, 0, 0, 0]]


def test_a_character_off_stage_is_not_named(table, dice):
    doge = table.narrative_character("Doge", table.gm)
    dice.will_show(7)
    table.gm.rolls(doge, dice=1)
    type(doge).objects.update(is_off_stage=True)
    assert "Doge" not in table.player.reads("statistics")
    assert "Doge" in table.gm.reads("statistics")


def test_a_re_rolled_die_counts_both_faces_and_the_odds_allow_for_it(table, dice):
    fight = Fight(table, dice)
    fight.rolls(2, 3, 4, action="basic:mind", rerolls=1)
    fight.answers(table.player, 9, positions=[1])
    report = campaign_report(table.gm.member)
    assert report.faces == [0, 1, 1, 1, 0, 0, 0, 0, 1, 0]
    expected = report.luck["carnevale", fight.ottavia.pk].expected
    assert expected["fumble"] == pytest.approx(0.1 * 0.6**3)


def test_a_defenders_dice_count_as_faces_but_have_no_outcome(table, dice):
    fight = Fight(table, dice)
    fight.opposes()
    fight.answers(table.rival, 8, 8, 8, 2, 2)
    report = campaign_report(table.gm.member)
    assert list(report.luck) == [("carnevale", fight.ottavia.pk)]
    assert sum(report.faces) == 5


@pytest.mark.parametrize(("strayed", "chance"), [(0, 1), (29, 0.0516), (37, 0.00121)])
def test_the_check_agrees_with_the_chi_squared_table(strayed, chance):
    # With nine degrees of freedom the 5% point is 16.92 and the 0.1% point 27.88.
    counts = [100 + strayed, 100 - strayed, *[100] * 8]
    assert chance_of_being_this_uneven(counts) == pytest.approx(chance, rel=0.01)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ([49] + [0] * 9, "Too few dice to tell"),
        ([105, 95] * 5, "look fair"),
        ([130, 70] + [100] * 8, "A little uneven"),
        ([1_000_000] + [0] * 9, "look uneven"),
    ],
)
def test_the_check_is_put_in_plain_words(counts, words):
    assert words in fairness(counts)
