import re

from tests.cast import text_of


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
