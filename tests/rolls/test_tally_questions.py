"""A roll stores its question, and statistics work out the odds."""

import sys
from contextlib import contextmanager

import pytest
from django.core.exceptions import ValidationError

from campaigns.services import writing
from rolls.engine import odds
from rolls.engine.carnevale import Kind
from rolls.engine.house_rules import HouseRules
from rolls.engine.narrative import Terms
from rolls.engine.odds import CarnevaleQuestion, Pool
from rolls.models import Tally
from rolls.models.tally import CERTAIN
from rolls.statistics import questions
from rolls.statistics.report import campaign_report
from tests.api import Bot
from tests.bench.tools import forget_all_odds
from tests.fight import Fight

ONLY_ASKS = "rolls.engine.odds.exchange"


@contextmanager
def odds_worked_out():
    """The odds functions that run meanwhile, by whether the write lock is held."""
    ran = {True: set(), False: set()}

    def watch(frame, event, _argument):
        module = frame.f_globals.get("__name__", "")
        if event == "call" and module.startswith("rolls.engine.odds") and module != ONLY_ASKS:
            ran[bool(writing._held.get())].add(frame.f_code.co_name)

    forget_all_odds()
    questions.chances_of.cache_clear()
    sys.setprofile(watch)
    try:
        yield ran
    finally:
        sys.setprofile(None)


def test_no_odds_are_worked_out_inside_the_write_lock(table, dice):
    fight, bot = Fight(table, dice), Bot(table.player)
    dice.always_show(8)
    with odds_worked_out() as ran:
        table.player.rolls(dice=3)
        bot.rolls("4@7 reroll 1", ruleset="carnevale")
        fight.attacks(8, 8, 8, 8)
        fight.answers(table.rival)
        fight.opposes()
        fight.answers(table.rival)
        campaign_report(table.gm.member)
    assert Tally.objects.exclude(question="").count() == 5
    assert ran[True] == {"__init__"}  # A question is built there, and that is all.
    assert ran[False] >= {"narrative_odds", "carnevale_odds"}


def test_chances_stored_by_an_older_version_add_to_those_worked_out(table, dice):
    dice.always_show(7)
    table.player.rolls(dice=1)
    Tally.objects.update(question="", success=CERTAIN // 4)
    table.player.rolls(dice=1)
    assert campaign_report(table.gm.member).luck["narrative", None].expected["success"] == 0.75


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("c 1,7,0,0,0,0,10", CarnevaleQuestion(Kind.BASIC, Pool(1, has_destiny=False))),
        (
            "f 4,-2,1,1,1,2,10 2,7,0,0,1,0,10",
            CarnevaleQuestion(Kind.BASIC, Pool(4, -2, 1, True, forced_rerolls=2, freed_by=Pool(2))),
        ),
        (
            "a 4,7,0,0,1,0,10 3,7,1,0,1,0,10",
            CarnevaleQuestion(Kind.OPPOSED, Pool(4), Pool(3, 7, 1)),
        ),
        (
            "d 4,7,0,0,1,0,10 3,7,0,0,1,0,1",
            CarnevaleQuestion(
                Kind.OPPOSED, Pool(4), Pool(3, most_aces=1), rules=HouseRules("dice")
            ),
        ),
    ],
)
def test_a_stored_carnevale_question_keeps_its_form_and_its_odds(text, question):
    assert questions.of_carnevale(question) == text
    assert questions.chances_of(text) == pytest.approx(dict(odds.carnevale_odds(question).outcomes))


def test_a_stored_narrative_question_keeps_its_form_and_its_odds():
    terms, text = Terms(7, True, 2, 3, 1, HouseRules(must_exceed=True)), "n 5,7,1,2,3,1"
    assert questions.of_narrative(5, terms) == text
    assert questions.chances_of(text) == pytest.approx(dict(odds.narrative_odds(5, terms).outcomes))


@pytest.mark.parametrize("text", ["?", "n 99,6,0,0,1,0", "n 5,1,0,0,1,0", "a 4,7,0,0,1,0,10"])
def test_a_question_from_an_edited_file_is_refused(text):
    with pytest.raises(ValidationError):
        Tally._meta.get_field("question").clean(text, None)
