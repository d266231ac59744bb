import re

import pytest

from campaigns.models import LogEntry
from tests.cast import text_of
from tests.fight import refusal


def shown(table, **fields):
    html = table.player.reads("preview_carnevale", **fields)
    return html, dict(re.findall(r'name="(\w+)" value="([^"]*)"', html))


def test_filled_in_figures_follow_the_sheets_until_one_is_changed(fight, table):
    aim = {
        "character": fight.ottavia.pk,
        "action": f"attack:{fight.boathook.pk}",
        "victim": fight.bruno.pk,
    }
    _, values = shown(table, **aim)
    sent = {name: values[name] for name in ("target", "damage", "penetration")}
    assert sent == {"target": "5", "damage": "1", "penetration": "-1"}

    sent |= {"damage": "3", "filled_in": values["filled_in"], "typed_for": values["typed_for"]}
    sent["typed_for"] = sent["typed_for"].replace("&gt;", ">")
    fight.set(fight.bruno, stunned=1)
    html, values = shown(table, **aim, **sent)
    assert (values["target"], values["damage"]) == ("4", "3")
    assert text_of(html).count("changed from") == 1


def test_the_gang_strip_holds_only_ones_own_who_still_stand(fight, table):
    table.carnevale_character("Zanetto", gang="Ferrymen")
    table.carnevale_character("Fallen", gang="Ferrymen", life_left=0)
    table.carnevale_character("Borrowed", table.rival, gang="Ferrymen")
    html, _ = shown(table, character=fight.ottavia.pk)
    assert re.findall(r'id="gang-\d+"[^>]*>(\w+)', html) == ["Ottavia", "Zanetto"]


def test_allies_are_targets_too_but_are_folded_away(fight, table):
    table.carnevale_character("Zanetto", gang="Ferrymen")
    html, _ = shown(table, character=fight.ottavia.pk, action="attack")
    targets = text_of(html.split('id="pick-victim">')[1].split("</fieldset>")[0])
    assert targets == "Target Bruno Someone else, or no target Zanetto No target"


def test_characters_with_no_gang_side_with_their_players(fight, table):
    for character in (fight.ottavia, fight.bruno):
        fight.set(character, gang="")
    table.carnevale_character("Zanetto")
    html, _ = shown(table, character=fight.ottavia.pk, action="attack")
    assert "Target Bruno Someone else, or no target Zanetto" in text_of(html)


def test_a_casualtys_form_says_so_before_anything_is_tapped(fight, table):
    fight.set(fight.ottavia, life_left=0)
    assert "Ottavia is a casualty." in shown(table, character=fight.ottavia.pk)[0]


@pytest.mark.parametrize("unchosen", [{}, {"victim": ""}])
def test_an_attack_on_nobody_has_to_be_chosen(fight, unchosen):
    assert "Choose a target, or “No target”." in refusal(fight.tries(action="attack", **unchosen))
    assert not LogEntry.objects.exists()
    entry = fight.rolls(2, 2, 2, 2, action="attack", victim="none")
    assert entry.exchanges.get().load().attack.victim is None


def test_with_nobody_to_attack_no_target_is_not_folded_away(table):
    html, _ = shown(table, character=table.carnevale_character().pk, action="attack")
    assert "Target No target" in text_of(html)


def test_a_folded_section_says_when_it_is_not_at_its_default(fight, table):
    def summaries(**fields):
        html, _ = shown(table, character=fight.ottavia.pk, action="attack", **fields)
        return [text_of(each) for each in re.findall(r"<summary>(.*?)</summary>", html, re.S)]

    assert summaries(victim=fight.bruno.pk, rerolls=0) == [
        "Someone else, or no target",
        "Target number, Damage and Penetration",
        "Grant an ability",
        "Re-rolls",
    ]
    assert summaries(victim="none")[0] == "Someone else, or no target No target"
    for changed in ({"rerolls": 1}, {"reroll_destiny": "on"}):
        assert summaries(**changed)[-1] == "Re-rolls changed"
    assert summaries(grant="brave")[-2] == "Grant an ability changed"
    for figure, mark in ((4, ""), (8, " changed")):
        folded = summaries(victim=fight.bruno.pk, target=figure)[1]
        assert folded == f"Target number, Damage and Penetration{mark}"


def test_a_prompts_folded_choices_say_when_one_is_changed(fight, table):
    fight.attacks(9, 2, 2, 2)

    def says_so(**fields):
        shown = table.rival.reads("preview_step", fight.prompts[0], **{"target": 7} | fields)
        return "re-rolls changed" in text_of(shown)

    assert [says_so(will=0), says_so(will=1), says_so(target=8)] == [False, True, True]


def test_a_prompt_for_real_dice_can_be_left_to_the_server(fight, table):
    table.configure(real_dice=True)
    entry = fight.rolls(action="basic:mind", by_hand="1", rerolls=1)
    assert "Let Destino throw" in table.player.reads()
    fight.answers(table.player, 7, 2, 8, **{"pass": "1"})
    fight.answers(table.player, 9, positions=[1])
    roll = entry.rolls.get()
    assert (roll.faces, roll.by_hand) == ([7, 9, 8], False)


def test_real_dice_that_the_server_rerolls_are_still_marked(fight, table):
    table.configure(real_dice=True)
    entry = fight.rolls(action="basic:mind", faces="7 2 8", rerolls=1)
    fight.answers(table.player, positions=[1])
    fight.answers(table.player, 9, **{"pass": "1"})
    roll = entry.rolls.get()
    assert (roll.faces, roll.by_hand) == ([7, 9, 8], True)


def test_a_saved_roll_takes_real_dice_if_they_are_allowed_and_enough(fight, table):
    saved = fight.ottavia.saved_rolls.create(name="Think", command="mind")

    def rolls(faces):
        return table.player.post("roll_saved", fight.ottavia, saved, faces=faces)

    assert "has not allowed real dice" in refusal(rolls("7 2 8"))
    table.configure(real_dice=True)
    assert "needs 3 faces, and you entered 2" in refusal(rolls("7 2"))
    assert rolls("7 2 8").status_code == 204
    roll = LogEntry.objects.get().rolls.get()
    assert (roll.faces, roll.by_hand) == ([7, 2, 8], True)
