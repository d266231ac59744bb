import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.errors import Conflict
from campaigns.models import LogEntry, Membership
from rolls.models import Prompt
from rolls.plans.calls import Answer
from rolls.services.calls import answer_call
from tests.cast import text_of
from tests.config.transfer.importing import bring_in, story_of
from tests.downloads import download
from tests.races import race
from tests.story import answers, asks, calls, card_text, contributes, prompt_of, rejudges, starts


@pytest.fixture
def maite(table):
    return table.narrative_character()


@pytest.fixture
def nuria(table):
    """She has no Stealth."""
    character = table.narrative_character("Nuria", owner=table.rival)
    character.traits.filter(name="Stealth").delete()
    return character


def test_everyone_is_prompted_and_one_card_gathers_their_answers(table, dice, maite, nuria):
    table.narrative_character("A guard", owner=table.gm)
    before = table.revision
    call = calls(table.gm, needed=2)
    assert [called.character for called in call.called.all()] == [maite, nuria]
    heard = table.player.hears(before)
    assert "Dexterity 4 + Stealth 2 = 6 dice" in heard
    assert 'class="odds"' in heard
    assert "Waiting for you</h2>" in heard
    assert "Dexterity 4 = 4 dice" in table.rival.hears(before)
    assert "Dexterity 4 = 4 dice" not in heard

    dice.will_show(10, 6, 6, 6, 6, 6)
    before = table.revision
    answer = answers(table.player, maite)
    assert (answer.parent, answer.text, answer.number) == (call, "sneaks by", 1)
    assert "Waiting for 1 answer." in table.rival.hears(before)
    assert table.rival.post("decline_call", prompt_of(nuria)).status_code == 204
    gathered = card_text(table.rival, call)
    assert "Maite Done well 2 of 2 successes · with a flourish Nuria declined" in gathered
    assert "Waiting for you</h2>" not in table.player.reads() + table.rival.reads()


def test_the_gm_can_ask_just_one(table, maite, nuria):
    calls(table.gm, characters=[nuria.pk])
    assert [prompt.character for prompt in Prompt.objects.all()] == [nuria]
    assert asks(table.player).status_code == 403


def test_a_calls_link_takes_each_player_to_their_own_prompt(table, maite, nuria):
    call = calls(table.gm)
    for person, character in ((table.player, maite), (table.rival, nuria)):
        anchor = f"prompt-{prompt_of(character).pk}"
        assert person.get("entry", call).url == f"{person.url('table')}#{anchor}"
        assert f'id="{anchor}"' in person.reads()
    copy = table.gm.get("entry", call).context["as_text"]
    assert "dexterity + STEALTH · difficulty 7 (hard)\nMaite: waiting…" in copy


@pytest.mark.parametrize(
    "altered",
    [{"difficulty": 2}, {"visibility": "private"}, {"modifier": 5}, {"dice": 9}, {"skill": "1"}],
)
def test_an_answer_on_altered_terms_is_refused(table, maite, altered):
    calls(table.gm)
    response = table.player.post("answer_call", prompt_of(maite), **altered)
    assert response.status_code == 422
    assert "cannot be changed" in response.text
    assert prompt_of(maite).closed_at is None


def test_a_call_is_answered_once_and_only_by_its_player(table, dice, maite):
    call = calls(table.gm)
    prompt = prompt_of(maite)
    for route in ("answer_call", "decline_call"):
        assert table.rival.post(route, prompt).status_code == 403
    dice.always_show(8)
    answers(table.player, maite, difficulty=7)
    for route in ("answer_call", "decline_call"):
        response = table.player.post(route, prompt)
        assert response.status_code == 409
        assert "already been answered" in response.text
    assert call.children.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_answers_at_once_make_one_roll(table, dice, maite):
    call = calls(table.gm)
    dice.always_show(8)
    prompt_id = prompt_of(maite).pk

    def answer():
        member = table.player.member
        return answer_call(member=member, prompt_id=prompt_id, answer=Answer(), claimed={})

    assert sum(isinstance(result, Conflict) for result in race(2, answer)) == 1
    assert call.children.count() == 1


def test_conviction_is_wagered_only_when_the_gm_says_that_it_applies(table, dice, maite):
    calls(table.gm)
    assert "not allowed a wager" in table.player.post("answer_call", prompt_of(maite), wager=1).text
    calls(table.gm, conviction="on")
    preview = text_of(table.player.reads("preview_answer", prompt_of(maite), wager=2))
    assert "+ 2 conviction = 8 dice" in preview
    dice.always_show(2)
    answers(table.player, maite, wager=2)
    assert table.reload(maite).conviction == 1


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"visibility": "blind", "conviction": "on"}, "takes no wager"),
        ({"attribute": "", "skill": ""}, "Choose an attribute"),
        ({"attribute": ""}, "Nuria cannot make this roll"),
        ({"difficulty": 11}, "from 2 to 10"),
        ({"characters": [999]}, "not in play"),
    ],
)
def test_a_call_that_cannot_be_answered_is_refused(table, maite, nuria, fields, reason):
    response = asks(table.gm, **fields)
    assert response.status_code == 422
    assert reason in response.text
    assert "sneaks by" in response.text
    assert not LogEntry.objects.exists()


def test_real_dice_answer_a_call_and_are_marked_on_its_card(table, maite):
    table.configure(real_dice=True)
    call = calls(table.gm, skill="")
    for faces, reason in (("8 8 8", "needs 4 faces"), ("8 8 8 11", "not 11")):
        assert reason in table.player.post("answer_call", prompt_of(maite), faces=faces).text
    answers(table.player, maite, faces="8 8 8 2")
    assert "Perfect 3 successes entered by hand" in card_text(table.rival, call)


def test_a_blind_roll_takes_no_real_dice(table, maite):
    table.configure(real_dice=True)
    call = calls(table.gm, skill="", visibility="blind")
    assert f"prompt-{prompt_of(maite).pk}-faces" not in table.player.reads()
    response = table.player.post("answer_call", prompt_of(maite), faces="8 8 8 2")
    assert "cannot be blind" in response.text
    assert not call.children.exists()


def test_a_gm_stands_in_and_the_card_says_so(table, dice, maite):
    call = calls(table.gm)
    dice.always_show(2)
    answers(table.gm, maite)
    assert "the GM stood in" in card_text(table.player, call)


def test_voiding_a_call_voids_its_answers_and_withdraws_its_prompts(table, dice, maite, nuria):
    call = calls(table.gm, conviction="on")
    dice.always_show(2)
    answers(table.player, maite, wager=1)
    table.gm.post("void", call, **{"void-reason": "wrong scene"})
    assert "Maite voided Nuria called off" in card_text(table.rival, call)
    assert table.reload(maite).conviction == 3
    assert table.rival.post("answer_call", prompt_of(nuria)).status_code == 409


def test_the_card_follows_an_answer_that_is_rejudged(table, dice, maite):
    call = calls(table.gm)
    dice.always_show(6)
    rejudges(table.gm, answers(table.player, maite), 6)
    assert "Maite Perfect 6 successes" in card_text(table.rival, call)


@pytest.mark.parametrize(("visibility", "roller_sees"), [("private", True), ("blind", False)])
def test_a_hidden_call_is_gathered_for_the_gm_alone(table, dice, maite, visibility, roller_sees):
    call = calls(table.gm, visibility=visibility)
    assert "sneaks by" in table.player.reads()
    dice.always_show(8)
    answers(table.player, maite)
    assert "Maite Perfect" in card_text(table.gm, call)
    assert ("Perfect" in table.player.reads()) is roller_sees
    others = table.rival.reads()
    assert f"gema called for a {visibility} roll." in others
    assert "Perfect" not in others
    assert "sneaks by" not in others


def test_a_caller_who_is_no_longer_a_gm_stops_seeing_private_answers(table, dice, maite):
    call = calls(table.gm, visibility="private")
    dice.always_show(8)
    answers(table.player, maite)
    Membership.objects.filter(pk=table.gm.member.pk).update(role="player")
    assert "Maite answered" in card_text(table.gm, call)
    assert "Perfect" not in table.gm.reads("entry_menu", call)


def test_a_secret_call_rolls_at_once_unnoticed_until_it_is_revealed(table, dice, maite, nuria):
    dice.always_show(1)
    before = table.revision
    call = calls(table.gm, visibility="secret")
    assert "Maite Disastrous botch 6 botches Nuria Disastrous" in card_text(table.gm, call)
    assert table.player.hears(before) == ""

    table.gm.post("reveal", call)
    assert "Maite Disastrous botch" in card_text(table.player, call)
    assert sorted(call.children.filter(kind="roll").values_list("number", flat=True)) == [1, 2]
    assert table.reload(maite.karma).value == 1


def test_calls_and_prompts_cost_the_table_no_more_queries(table, dice, maite, nuria):
    def queries():
        calls(table.gm, conviction="on")
        answers(table.rival, nuria)
        with CaptureQueriesContext(connection) as captured:
            table.gm.reads()
        return len(captured)

    dice.always_show(8)
    first = queries()
    for name in "ABCD":
        table.narrative_character(name)
    assert [queries() for _ in range(3)] == [first] * 3


def test_a_carnevale_stat_can_be_called_and_will_spent_on_it(table, dice):
    ottavia = table.carnevale_character()
    table.carnevale_character("The fallen", life_left=0)
    call = calls(table.gm, ruleset="carnevale", stat="mind", difficulty=8, modifier=-1)
    assert "Mind 3 − 1 modifier = 2 dice" in text_of(table.player.reads())
    dice.will_show(10, 8, 7)
    answers(table.player, ottavia, will=1)
    assert "Mind −1 · target 8 Ottavia Critical 2 Aces Everyone" in card_text(table.rival, call)
    assert table.reload(ottavia).will_left == 3


def test_a_hidden_carnevale_call_takes_no_will(table, dice):
    ottavia = table.carnevale_character()
    call = calls(table.gm, ruleset="carnevale", stat="mind", visibility="blind")
    assert "only on a public" in table.player.post("answer_call", prompt_of(ottavia), will=1).text
    dice.will_show(1, 2, 3)
    answers(table.player, ottavia)
    assert "Ottavia Fumble" in card_text(table.gm, call)
    assert "rolled blind" in card_text(table.player, call.children.get())


def test_real_dice_answer_a_carnevale_call_destiny_first(table):
    table.configure(real_dice=True)
    ottavia = table.carnevale_character()
    call = calls(table.gm, ruleset="carnevale", stat="mind")
    answers(table.player, ottavia, faces="1 2 3")
    assert "Ottavia Fumble 0 Aces entered by hand" in card_text(table.rival, call)


def test_calls_and_actions_move_to_another_destino_and_go_on_there(table, dice, maite, nuria):
    action = starts(table.gm, contributors=[maite.pk])
    rejudges(table.gm, contributes(table.player, action, dice, 5, 8, character=maite), 5)
    call = calls(table.gm, visibility="private")
    dice.always_show(8)
    answers(table.player, maite)
    table.gm.post("reveal", call)

    gm = bring_in(table.gm, download(table.gm, "export_campaign"))
    assert story_of(gm) == story_of(table.gm.member)
    prompt = gm.campaign.prompts.get(closed_at=None)
    answer = answer_call(member=gm, prompt_id=prompt.pk, answer=Answer(), claimed={})
    assert answer.parent.called.filter(answer=None).count() == 0
    assert call.called.filter(answer=None).count() == 1


def test_a_voided_answer_is_asked_for_again_but_a_rejudged_one_is_not(table, dice, maite):
    dice.always_show(7)
    call = calls(table.gm)
    table.gm.post("void", answers(table.player, maite), **{"void-reason": "cocked die"})
    assert "Maite waiting…" in card_text(table.rival, call)
    rejudges(table.gm, answers(table.player, maite), 5)
    assert not call.prompts.filter(closed_at=None).exists()


def test_a_voided_answer_to_a_secret_call_asks_nobody(table, dice, maite):
    dice.always_show(7)
    call = calls(table.gm, visibility="secret")
    table.gm.post("void", call.children.get(), **{"void-reason": "cocked die"})
    assert not call.prompts.exists()


def test_a_player_sees_the_private_answer_that_a_gm_rolled_for_them(table, dice, maite):
    dice.always_show(7)
    calls(table.gm, visibility="private")
    answer = answers(table.gm, maite)
    assert "Perfect" in card_text(table.player, answer)
    assert "A GM rolled this in the player's place." in card_text(table.player, answer)
    assert "Perfect" not in card_text(table.rival, answer)


def test_a_gm_answers_for_a_players_character_who_has_gone_off_stage(table, dice, maite):
    dice.always_show(7)
    calls(table.gm, visibility="private")
    type(maite).objects.filter(pk=maite.pk).update(is_off_stage=True)
    assert answers(table.gm, maite).author == table.gm.member
