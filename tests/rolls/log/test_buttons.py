"""A card shows a button exactly when its service would accept the request."""

from campaigns.models import LogEntry
from tests.fight import Fight, accepted, refusal
from tests.story import answers, calls, card_text, rejudges


def offers(person, entry, route):
    return person.url(route, entry) in person.reads()


def test_a_narrative_roll_that_shows_no_roll_again_is_refused_one(table, dice):
    table.configure(real_dice=True)
    maite, player = table.narrative_character(), table.player
    dice.always_show(7)
    plain, by_hand = player.rolls(dice=2), player.rolls(dice=2, faces="3 4")
    calls(table.gm)
    answer = answers(player, maite)
    for entry in (by_hand, answer):
        assert not offers(player, entry, "roll_narrative_again")
        assert "cannot be repeated" in refusal(player.post("roll_narrative_again", entry))
    assert offers(player, plain, "roll_narrative_again")
    assert not offers(table.gm, plain, "roll_narrative_again")
    assert player.post("roll_narrative_again", plain).status_code == 204


def test_whoever_may_deal_a_spells_damage_is_offered_it(table, dice):
    fight = Fight(table, dice)
    spell = fight.rolls(8, 8, 2, action=f"magic:{fight.undertow.pk}")
    for person, may in ((table.player, True), (table.gm, True), (table.rival, False)):
        assert (f"?spell={spell.pk}" in person.reads()) is may
        assert (person.get("deal_damage", spell=spell.pk).status_code == 200) is may


def test_a_spell_deals_its_damage_once_unless_that_is_voided(table, dice):
    fight = Fight(table, dice)
    spell = fight.rolls(8, 8, 2, action=f"magic:{fight.undertow.pk}")
    damage = {"spell": spell, "victims": fight.bruno, "damage": 2}
    before = table.revision
    accepted(table.player.post("deal_damage", **damage))
    assert "Its Damage was dealt in roll #2." in table.rival.hears(before)
    assert f"?spell={spell.pk}" not in table.player.reads()
    assert "already dealt its Damage" in refusal(table.player.post("deal_damage", **damage), 409)
    accepted(table.gm.post("void", spell.children.get(), **{"void-reason": "wrong target"}))
    accepted(table.player.post("deal_damage", **damage))


def test_a_roll_that_still_waits_is_not_rolled_again_and_then_shows_its_will(table, dice):
    fight = Fight(table, dice)
    attack = fight.attacks(8, 2, 2, 2, 2, will=1)
    assert not offers(table.player, attack, "roll_carnevale_again")
    assert "cannot be repeated" in refusal(table.player.post("roll_carnevale_again", attack))
    fight.answers(table.rival, 2, 2)
    assert "<small>costs 1 Will</small>" in table.player.reads()
    assert "Roll again: Attack 4 + 1 Will = 5 dice" in table.player.reads()


def test_roll_again_repeats_what_was_asked_and_not_what_the_gm_made_of_it(table, dice):
    dice.always_show(7)
    first = table.player.rolls(dice=2, difficulty=8, visibility="private")
    table.gm.post("reveal", first)
    second = rejudges(table.gm, first, 5)
    assert "at difficulty 8 · Private" in card_text(table.player, second)
    accepted(table.player.post("roll_narrative_again", second))
    again = LogEntry.objects.latest("pk")
    assert (again.visibility, again.rolls.get().outcome) == ("private", "failure")

    hidden = Fight(table, dice).rolls(action="basic:mind", visibility="blind")
    table.gm.post("reveal", hidden)
    accepted(table.player.post("roll_carnevale_again", hidden))
    assert LogEntry.objects.latest("pk").visibility == "blind"


def test_roll_again_is_secret_once_its_character_has_left_the_stage(table, dice):
    dice.always_show(7)
    spy, fight = table.narrative_character("Spy", table.gm), Fight(table, dice)
    lurker = table.carnevale_character("Lurker", table.gm)
    rolls = {
        "roll_narrative_again": table.gm.rolls(spy, dice=1),
        "roll_carnevale_again": fight.rolls(by=table.gm, character=lurker, action="basic:mind"),
    }
    for character in (spy, lurker):
        fight.set(character, is_off_stage=True)
    for route, entry in rolls.items():
        accepted(table.gm.post(route, entry))
        assert LogEntry.objects.latest("pk").visibility == "secret"
