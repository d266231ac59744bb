from campaigns.models import Campaign
from campaigns.services.campaigns import create_campaign
from campaigns.services.writing import writing
from characters.services.new_campaign import start_campaign
from rolls.services.prompts import open_prompt
from tests.cast import text_of
from tests.races import race

NEW = {"name": "Acqua Alta", "uses_narrative": "on", "uses_carnevale": "on"}


def home(person):
    return text_of(person.client.get("/").text)


def test_my_campaigns_lists_only_mine_and_the_liveliest_first(table, dice):
    create_campaign(user=table.player.user, name="Acqua Alta")
    assert home(table.player).index("Acqua Alta") < home(table.player).index("Drowned Bell")
    dice.always_show(7)
    table.rival.rolls(dice=1)
    assert home(table.player).index("Acqua Alta") > home(table.player).index("Drowned Bell")
    assert "3 members" in home(table.player)
    assert "No table is set for you yet" in home(table.outsider)


def test_a_secret_roll_is_not_activity_to_a_player(table, dice):
    dice.always_show(7)
    table.player.rolls(dice=1)
    before = home(table.player)
    table.gm.rolls(dice=1, visibility="secret")
    assert home(table.player) == before
    assert "Last activity: pau" in before
    assert "Last activity: gema" in home(table.gm)


def test_new_entries_show_until_they_are_read(table, dice):
    dice.always_show(7)
    entry = table.rival.rolls(dice=1)
    assert ("New entries" in home(table.player), "New entries" in home(table.rival)) == (
        True,
        False,
    )
    table.player.post("mark_read", entry=entry)
    assert "New entries" not in home(table.player)


def test_my_campaigns_counts_what_waits_for_me(table, dice):
    dice.always_show(7)
    entry = table.gm.rolls(dice=1)
    with writing(table.gm.member) as campaign:
        for _ in range(2):
            open_prompt(campaign, entry=entry, kind="call", member=table.player.member)
    assert "2 waiting for you" in home(table.player)
    assert "waiting for you" not in home(table.rival)


def test_the_tick_box_decides_whether_there_are_example_characters(table):
    for ticked in ({}, {"examples": "on"}):
        table.outsider.client.post(
            "/c/new/", {"name": "Acqua Alta", "uses_narrative": "on"} | ticked
        )
        rulesets = set(Campaign.objects.latest("pk").characters.values_list("ruleset", flat=True))
        assert rulesets == ({"narrative"} if ticked else set())


def test_a_new_campaign_asks_for_its_opposed_rule_and_keeps_the_default_unanswered(table):
    client = table.outsider.client
    assert 'name="opposed_rule" value="aces" checked' in client.get("/c/new/").text
    for answer, rule in (({}, "aces"), ({"opposed_rule": "dice"}, "dice")):
        assert client.post("/c/new/", NEW | answer).status_code == 302
        assert Campaign.objects.latest("pk").opposed_rule == rule


def test_an_unknown_opposed_rule_creates_no_campaign(table):
    reply = table.outsider.client.post("/c/new/", NEW | {"opposed_rule": "coins"})
    assert 'id="id_opposed_rule_error"' in reply.text
    assert Campaign.objects.count() == 1


def test_a_campaign_needs_a_rule_set(table):
    reply = table.outsider.client.post("/c/new/", {"name": "Acqua Alta"})
    assert "Choose at least one rule set" in reply.text
    assert 'value="Acqua Alta"' in reply.text
    assert Campaign.objects.count() == 1


def test_sending_the_form_twice_creates_one_campaign_and_a_new_form_another(table):
    post = table.outsider.client.post
    first, repeat, second = (post("/c/new/", NEW | {"action_key": key}).url for key in "aab")
    assert first == repeat != second


def test_a_double_click_creates_one_campaign(transactional_db, table):
    fields = {"user": table.outsider.user, "key": "a", "examples": False, "name": "Acqua Alta"}
    first, second = race(2, lambda: start_campaign(**fields))
    assert first == second


def test_one_person_has_a_limited_number_of_campaigns(table, monkeypatch):
    monkeypatch.setattr("campaigns.services.members.CAMPAIGNS_PER_PERSON", 2)
    assert table.player.client.post("/c/new/", NEW).status_code == 302
    assert "Leave or delete one first" in table.player.client.post("/c/new/", NEW).text
