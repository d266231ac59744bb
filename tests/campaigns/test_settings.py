import re
from html import unescape

import pytest
from django.apps import apps

from campaigns.forms.campaign import SettingsForm
from campaigns.models import Campaign, LogEntry
from tests.cast import text_of


def shown(table):
    """The settings form as a browser would send it back untouched."""
    values = SettingsForm(table.reload(table.campaign)).initial
    return values | {f"initial-{key}": value for key, value in values.items()}


def save(table, **changes):
    return table.gm.post("campaign_settings", **shown(table) | changes)


def test_every_option_of_a_campaign_is_on_the_page_and_is_saved(table):
    changes = {
        "name": "Acqua Alta",
        "description": "Fog.\nBells.",
        "uses_carnevale": False,
        "opposed_rule": "dice",
        "must_exceed": True,
        "karma_rule": "scaled",
        "players_edit_ratings": False,
        "no_narrator": True,
        "real_dice": True,
        "players_share_rolls": True,
    }
    page = table.gm.reads("campaign_settings")
    assert all(f'name="{key}"' in page and f'name="initial-{key}"' in page for key in changes)
    assert save(table, **changes, everyone_a_gm="yes").status_code == 302
    assert Campaign.objects.values(*changes).get() == changes


@pytest.mark.parametrize(
    ("rule", "old", "new", "said", "unsaid"),
    [
        ("must_exceed", False, True, "must now beat", "is now a success"),
        ("karma_rule", "one", "scaled", "four add 2", "or more botches now add 1"),
        ("opposed_rule", "aces", "dice", "removes a die", "cancels an Ace"),
    ],
)
def test_a_change_of_house_rule_is_announced_live(table, rule, old, new, said, unsaid):
    for value, words, other_words in [(new, said, unsaid), (old, unsaid, said)]:
        before = table.revision
        save(table, **{rule: value})
        heard = table.player.hears(before)
        assert "gema changed a house rule" in heard
        assert (words in heard, other_words in heard) == (True, False)


def test_other_changes_put_nothing_in_the_log(table):
    save(table, name="Acqua Alta")
    assert not LogEntry.objects.exists()


def test_a_new_house_rule_leaves_an_old_roll_as_it_was(table, dice):
    def cards():
        return table.player.reads().partition('class="card ')[2].partition("</article>")[0]

    dice.will_show(6, 6)
    table.player.rolls(dice=2, difficulty=6)
    before = cards()
    save(table, must_exceed=True)
    assert "2 successes" in before
    assert cards() == before


def test_saving_an_old_page_keeps_what_a_co_gm_changed_meanwhile(table):
    old_page = shown(table)
    save(table, real_dice=True, description="Fog.")
    table.gm.post("campaign_settings", **old_page | {"name": "Acqua Alta"})
    stored = Campaign.objects.values_list("name", "real_dice", "description").get()
    assert stored == ("Acqua Alta", True, "Fog.")


def test_settings_reach_open_tables_without_a_reload(table):
    before = table.revision
    save(table, must_exceed=True, real_dice=True, uses_carnevale=False)
    heard = table.player.hears(before)
    assert ("event: reload" in heard, 'id="roster"' in heard) == (False, True)


@pytest.mark.parametrize(("answer", "agreed"), [("yes", True), ("no", False)])
def test_no_narrator_asks_first_and_either_answer_saves_the_rest(table, answer, agreed):
    question = save(table, no_narrator=True, description='"Fog"\n& bells').text
    assert "here now: pau, rita." in question
    assert "cannot be taken back" in question
    assert (table.reload(table.campaign).no_narrator, table.player.member.is_gm) == (False, False)
    carried = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)">', question)
    fields = {name: unescape(value) for name, value in carried}
    table.gm.post("campaign_settings", **fields, everyone_a_gm=answer)
    campaign = table.reload(table.campaign)
    assert (campaign.no_narrator, campaign.description) == (agreed, '"Fog"\n& bells')
    assert (table.player.member.is_gm, table.rival.member.is_gm) == (agreed, agreed)


def test_with_no_narrator_already_nothing_is_asked(table):
    table.configure(no_narrator=True)
    assert save(table, name="Acqua Alta").status_code == 302
    assert save(table, no_narrator=False).status_code == 302


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"uses_carnevale": False, "uses_narrative": False}, "at least one rule set"),
        ({"name": " "}, "required"),
        ({"name": "x" * 81}, "at most 80 characters"),
        ({"name": "<script>"}, "leave out markup"),
        ({"description": "x" * 2001}, "at most 2000 characters"),
        ({"description": "\x00"}, "Null characters"),
        ({"karma_rule": "double"}, "valid choice"),
    ],
)
def test_bad_settings_say_why_keep_what_was_typed_and_change_nothing(table, changes, why):
    before = Campaign.objects.values().get()
    reply = save(table, **{"name": "Acqua Alta"} | changes)
    assert (reply.status_code, why in reply.text) == (422, True)
    assert "name" in changes or 'value="Acqua Alta"' in reply.text
    assert "Acqua Alta" not in text_of(reply.text)
    assert Campaign.objects.values().get() == before


def test_an_archived_campaign_is_read_only_until_it_is_brought_back(table, dice):
    dice.always_show(7)
    table.gm.post("archive", archived="on")
    assert "is archived" in table.player.reads()
    assert "1 archived campaign" in table.player.client.get("/").text
    assert table.player.post("roll_narrative", dice=2).status_code == 422
    refused = save(table, name="Acqua Alta")
    assert (refused.status_code, table.reload(table.campaign).name) == (422, "The Drowned Bell")
    table.gm.post("archive")
    assert table.player.rolls(dice=2).number == 1


def test_deleting_needs_the_name_and_leaves_no_row_of_the_campaign(table, dice, monkeypatch):
    monkeypatch.setattr("campaigns.services.campaigns.DELETE_BATCH", 2)
    maite = table.narrative_character(karma=1)
    dice.always_show(1)
    for _ in range(3):
        table.player.rolls(maite, dice=3, wager=1)
    assert "nothing was deleted" in table.gm.post("delete_campaign", typed_name="Bell").text
    assert table.player.post("delete_campaign", typed_name="The Drowned Bell").status_code == 403
    assert table.gm.post("delete_campaign", typed_name="the drowned bell").url == "/"
    ours = [m for m in apps.get_models() if not m.__module__.startswith("django.")]
    assert {model.__name__ for model in ours if model.objects.exists()} == {"User", "RateCount"}
