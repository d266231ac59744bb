"""Two players on two phones."""

import pytest
from playwright.sync_api import expect

from campaigns.models import LogEntry
from rolls.models.exchange import first_exchange
from tests.browser.chromium import PHONE
from tests.fight import Fight


@pytest.fixture
def fight(table, dice):
    return Fight(table, dice)


@pytest.fixture
def phone(visit):
    return lambda person: visit(person, viewport=PHONE, has_touch=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_an_attack_is_four_taps_and_its_reroll_protection_and_repeat_one_each(
    fight, phone, table, dice
):
    fight.set(fight.ottavia, expert_offence=2)
    player, rival = phone(table.player), phone(table.rival)
    dice.will_show(6, 2, 3, 9)
    button(player, "Dice").tap()
    player.get_by_role("radio", name="Boathook").tap()
    player.get_by_role("radio", name="Bruno").tap()
    button(player, "Roll").tap()
    expect(rival.locator(".card")).to_contain_text("Waiting for Ottavia (pau) to choose re-rolls.")

    dice.will_show(5, 1)
    expect(button(player, "Re-roll")).to_be_in_viewport()
    button(player, "Re-roll").tap()
    expect(button(rival, "Roll Protection")).to_be_in_viewport()
    assert rival.title().startswith("(1)")

    dice.will_show(7, 2)
    button(rival, "Roll Protection").tap()
    for page in (player, rival):
        expect(page.locator(".card")).to_contain_text("Bruno: Life −3, leaving 7.")
        expect(page.locator(f"#who-{fight.bruno.pk}")).to_contain_text("Life 7/10")
        expect(page.locator(".prompt")).to_have_count(0)

    dice.always_show(2)
    player.get_by_role("button", name="Roll again").tap()
    expect(rival.locator(".card")).to_have_count(2)


def test_figures_come_from_the_sheets_and_a_change_does_not_outlive_its_aim(fight, visit, table):
    page = visit(table.player)
    page.get_by_role("radio", name="Boathook").check()
    page.get_by_role("radio", name="Bruno").check()
    expect(page.get_by_label("Target number")).to_have_value("5")
    page.get_by_text("Target number, Damage and Penetration").click()
    page.get_by_label("Target number").fill("8")
    expect(page.locator("#roll-foot")).to_contain_text("8 or more is an Ace (changed from 5)")
    page.get_by_role("radio", name="Unarmed").check()
    expect(page.locator("#roll-foot")).to_contain_text("4 or more is an Ace (Dexterity 4)")
    expect(page.get_by_label("Target number")).to_have_value("4")


def test_attacking_with_another_of_the_gang_is_four_taps_too(fight, phone, table, dice):
    table.carnevale_character("Zanetto", gang="Ferrymen").weapons.create(name="Anchor")
    page = phone(table.player)
    dice.always_show(2)
    button(page, "Dice").tap()
    button(page, "Zanetto").tap()
    page.get_by_role("radio", name="Bruno").tap()
    button(page, "Roll").tap()
    expect(page.locator(".card__who")).to_have_text("Zanetto → Bruno")
    expect(page.locator(".card")).to_contain_text("Attack on Bruno (Anchor)")


def test_will_is_not_spent_again_by_the_next_roll(fight, visit, table, dice):
    page = visit(table.player)
    dice.always_show(2)
    page.get_by_role("radio", name="Mind 3").check()
    page.get_by_label("Will for extra dice").fill("2")
    expect(page.locator("#roll-foot")).to_contain_text("Mind 3 + 2 Will = 5 dice")
    button(page, "Roll").click()
    expect(page.locator("#roll-foot")).to_contain_text("Mind 3 = 3 dice")
    assert fight.now(fight.ottavia).will_left == 2


def test_a_half_filled_prompt_survives_a_live_update(fight, phone, table):
    fight.set(fight.boathook, range=6)
    fight.attacks(9, 2, 2, 2)
    rival = phone(table.rival)
    rival.get_by_label("In cover").tap()
    expect(rival.locator(".prompt")).to_contain_text("+ 1 cover = 3 dice")
    fight.rolls(2, 2, 2, 2, action="basic:mind", will=1)
    expect(rival.locator(".card")).to_have_count(2)
    expect(rival.get_by_label("In cover")).to_be_checked()
    expect(rival.locator(".prompt")).to_contain_text("+ 1 cover = 3 dice")


def test_one_person_with_both_sides_and_real_dice_stays_on_one_screen(fight, phone, table):
    table.configure(real_dice=True)
    fight.set(fight.bruno, owner=table.player.member)
    page = phone(table.player)
    button(page, "Dice").tap()
    page.get_by_label("Who rolls").select_option(label="Ottavia")
    page.get_by_role("radio", name="Boathook").tap()
    page.get_by_role("radio", name="Bruno").tap()
    button(page.locator("#roller"), "Real dice").tap()
    for group, number in (("The Destiny die", "9"), ("Aces on the other dice", "1")):
        page.get_by_role("group", name=group).get_by_role("radio", name=number).tap()
    expect(button(page, "Enter these dice")).to_be_in_viewport(ratio=1)
    button(page, "Enter these dice").tap()
    expect(page.locator(".throws")).to_contain_text("+ 1 Ace on 3 dice")

    button(page.locator(".prompt"), "Real dice").tap()
    page.get_by_role("group", name="The Destiny die").get_by_role("radio", name="3").tap()
    page.get_by_text("Enter every face instead").tap()
    expect(page.locator(".count :checked")).to_have_count(0)
    for face in ("10", "7"):
        button(page.locator(".prompt"), face).tap()
    button(page, "Enter these dice").tap()
    expect(page.locator(".card")).to_contain_text("3 Damage − 3 Aces leaves 0.")
    expect(page.locator(".card")).to_contain_text("entered by hand")


def test_fear_parry_and_poison_are_one_tap_each_on_a_small_phone(fight, phone, table, dice):
    fight.set(fight.ottavia, abilities="Fear (-1), First Strike (1)")
    fight.set(fight.boathook, abilities="Poisoned")
    fight.set(fight.bruno, abilities="Parry (1)")
    player, rival = phone(table.player), phone(table.rival)
    button(player, "Dice").tap()
    player.get_by_role("radio", name="Boathook").tap()
    player.get_by_role("radio", name="Bruno").tap()
    expect(player.locator("#applying")).to_contain_text("Parry (1)")
    player.get_by_role("checkbox", name="Charging").tap()
    expect(player.locator("#roll-foot")).to_contain_text("= 5 dice")

    for page, name, faces in (
        (player, "Roll", ()),
        (rival, "Roll", (3, 9, 2, 8, 3, 6)),
        (player, "Re-roll", (10, 1)),
        (rival, "Parry", (2,)),
        (rival, "Roll Protection", (7, 2, 4)),
    ):
        control = button(page.locator(".prompt" if faces else "#roller"), name)
        expect(control).to_be_in_viewport(ratio=1)
        dice.will_show(*faces)
        control.tap()
    for page in (player, rival):
        expect(page.locator(f"#who-{fight.bruno.pk}")).to_contain_text("Life 4/10")
        expect(page.locator(".prompt")).to_have_count(0)


def test_a_drown_is_chosen_like_a_weapon(fight, phone, table, dice):
    player, rival = phone(table.player), phone(table.rival)
    button(player, "Dice").tap()
    player.get_by_role("radio", name="Drown").tap()
    expect(player.get_by_role("radio", name="Bruno")).to_be_in_viewport(ratio=1)
    player.get_by_role("radio", name="Bruno").tap()
    button(player, "Roll").tap()
    expect(rival.locator(".prompt")).to_contain_text("Drown")
    dice.will_show(9, 8, 2, 2, 3, 3)
    button(rival.locator(".prompt"), "Roll").tap()
    expect(player.locator(f"#who-{fight.bruno.pk}")).to_contain_text("Life 6/10")


def test_the_situation_follows_the_weapon_and_clears_with_the_switches(fight, visit, table, dice):
    fight.ottavia.weapons.create(name="Pistol", range=8)
    fight.set(fight.bruno, abilities="Parry (1)")
    dice.always_show(2)
    page = visit(table.player)
    contact, above, parry = (
        page.get_by_role("checkbox", name=name) for name in ("In contact", "From above", "Parry")
    )
    page.get_by_role("radio", name="Pistol").check()
    page.get_by_role("radio", name="Bruno").check()
    expect(contact).not_to_be_checked()
    page.get_by_role("radio", name="Boathook").check()
    expect(contact).to_be_checked()
    page.get_by_text("Grant an ability").click()
    page.get_by_label("Ability granted").select_option("brave")
    parry.check()
    contact.uncheck()
    above.check()
    expect(page.locator("#roll-foot")).to_contain_text("From above")
    button(page, "Roll").click()
    expect(page.locator("#roll-foot")).not_to_contain_text("From above")
    expect(contact).to_be_checked()
    expect(parry).not_to_be_checked()
    expect(page.get_by_label("Ability granted")).to_have_value("")
    assert first_exchange(LogEntry.objects.get()).rival.switched_off == ("parry",)
