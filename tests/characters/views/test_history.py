import re

from campaigns.models import KarmaCause, LogEntry
from campaigns.services.karma import change_karma
from tests.cast import text_of
from tests.characters.views.forms import SheetPage


def history(person, character, **query):
    return text_of(person.reads("character_history", character, **query))


def amounts(page):
    found = re.findall(r'class="ledger__amount">([^<]+)<', page)
    return [int(amount.replace("−", "-")) for amount in found]


def test_history_says_who_changed_what_from_what_to_what(table):
    maite = table.narrative_character()
    _, wits, stealth, *rest = (trait.pk for trait in maite.traits.all())
    page = SheetPage(table.player, table.player.url("edit_character", maite))
    page.fields["traits"] = [wits, stealth, *rest]
    page.add_line("traits", -1, name="Sailing", kind="primary", rating=1)
    page.save(
        name="Maite Ruiz",
        reason="A season at sea",
        **{f"traits-{wits}-rating": 3, f"traits-{stealth}-kind": "secondary"},
    )
    table.gm.post("adjust_points", maite, field="conviction", by=2, reason="Kept her word")
    told = history(table.player, maite)
    assert "Name Maite → Maite Ruiz A season at sea By hand · pau" in told
    assert "Wits · Rating 2 → 3" in told
    assert "Stealth · Kind Primary skill → Secondary skill" in told
    assert "Added: Sailing Kind Primary skill, Rating 1" in told
    assert "Removed: Dexterity Kind Attribute, Rating 4" in told
    assert told.index("Conviction 3 → 5 Kept her word By hand · gema") < told.index("Name Maite")


def test_a_hand_over_names_its_seats_as_they_are_called_now(table):
    maite = table.narrative_character()
    table.gm.post("act_on_characters", do="hand_over", character=maite, owner=table.rival.member)
    assert "Played by pau → rita" in history(table.gm, maite)
    table.campaign.memberships.filter(name="pau").update(name="", user=None)
    assert "Played by A former member → rita" in history(table.gm, maite)


def test_history_names_the_roll_and_its_void(table, dice):
    maite = table.narrative_character(karma=1)
    dice.always_show(1)
    entry = table.player.rolls(maite, dice=2, wager=1, label="picks the lock")
    table.gm.post("void", entry, **{"void-reason": "Wrong door"})
    told = history(table.player, maite)
    assert "Conviction 3 → 2 Roll #1 · picks the lock · pau" in told
    assert "Karma 1 → 2 Botched roll Roll #1" in told
    assert "Conviction 2 → 3 Undone by a void Wrong door" in told


def test_a_hidden_roll_shows_through_neither_history_nor_ledger(table, dice):
    maite = table.narrative_character()
    dice.always_show(1)
    table.gm.rolls(maite, dice=2, wager=1, label="resists the curse", visibility="private")
    assert "Conviction 3 → 2 Roll · resists the curse" in history(table.gm, maite)
    change_karma(
        member=table.gm.member,
        track=maite.karma,
        by=1,
        cause=KarmaCause.ROLL,
        entry=LogEntry.objects.get(),
    )
    assert "Nothing has changed yet" in history(table.player, maite)
    ledger = table.player.reads("character_ledger", maite)
    assert "curse" not in ledger
    assert "Botched" not in ledger
    assert amounts(ledger) == [1]


def test_the_gms_notes_stay_out_of_a_players_history(table):
    maite = table.narrative_character()
    SheetPage(table.gm, table.gm.url("edit_character", maite)).save(gm_notes="A traitor")
    assert "GM's notes — → A traitor" in history(table.gm, maite)
    assert "Nothing has changed yet" in history(table.player, maite)


def test_what_happened_off_stage_stays_there_and_the_ledger_still_adds_up(table):
    spy = table.carnevale_character("The Doge in disguise", table.gm, is_off_stage=True)
    SheetPage(table.gm, table.gm.url("edit_character", spy)).save(name="A beggar", karma=2)
    table.gm.post("change_karma", spy, do="grant", reason="Poisoned the well")
    table.gm.post("act_on_characters", do="show", character=spy)
    table.gm.post("change_karma", spy, do="spend", reason="Slips")
    assert "Doge" in history(table.gm, spy)
    assert "Doge" not in history(table.player, spy)
    assert "Brought on stage" in history(table.player, spy)
    ledger = table.player.reads("character_ledger", spy)
    assert "Poisoned" not in ledger
    assert amounts(ledger) == [-1, 3]
    assert "Karma now 2" in text_of(ledger)


def test_ledgers_add_up_to_the_figures_shown(table, dice):
    maite, ines = table.narrative_character(karma=3), table.narrative_character("Inés", table.rival)
    dice.always_show(1)
    table.player.rolls(maite, dice=3)
    for character, do in [(maite, "spend"), (ines, "grant"), (ines, "clear"), (ines, "grant")]:
        table.gm.post("change_karma", character, do=do)
    own = table.player.reads("character_ledger", maite)
    assert amounts(own) == [-1, 0, 3]
    assert "1 lost at the limit" in own
    assert "Karma now 2" in text_of(own)
    assert sum(amounts(table.gm.reads("karma_ledger"))) == 3
    assert sum(amounts(table.rival.reads("karma_ledger"))) == 1


def test_a_long_history_comes_in_pages_newest_first(table):
    ottavia = table.carnevale_character(life=60)
    for _ in range(55):
        table.gm.post("adjust_points", ottavia, field="life_left", by=-1)
    assert re.findall(r"Life (\d+) →", history(table.gm, ottavia))[::49] == ["6", "55"]
    older = re.findall(r"Life (\d+) →", history(table.gm, ottavia, page=2))
    assert older == ["56", "57", "58", "59", "60"]
