"""A card shows a button exactly when its service would accept the request."""

from tests.fight import Fight, refusal
from tests.story import answers, calls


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
