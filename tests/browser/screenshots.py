"""Takes the manual's pictures from the real product. Run by `make screenshots` alone."""

from pathlib import Path
from types import SimpleNamespace

from django.test import Client
from playwright.sync_api import expect

from config.demo import create_demo
from rolls.engine.carnevale import Kind
from rolls.models import Prompt
from rolls.plans.carnevale import CarnevaleOrder
from rolls.plans.narrative import NarrativeOrder
from rolls.services.calls import decline_call
from rolls.services.carnevale import roll_carnevale
from rolls.services.narrative import roll_narrative
from tests.browser.chromium import PHONE

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def signed_in(member):
    client = Client()
    client.force_login(member.user)
    return SimpleNamespace(client=client)


def test_take_the_screenshots(visit, dice):
    dice.always_show(6)
    gm, ana, bruno = (seat.member for seat in create_demo())
    for prompt in Prompt.objects.all():
        decline_call(member=gm, prompt_id=prompt.pk)
    cast = {character.name.split()[0]: character for character in gm.campaign.characters.all()}
    maite, warden = cast["Maite"], cast["Bell"]
    address = gm.campaign.get_absolute_url()

    dice.will_show(10, 8, 3, 7, 2)
    leap = CarnevaleOrder(character_id=cast["Ottavia"].pk, stat="dexterity", label="leaps aboard")
    roll_carnevale(member=ana, order=leap)
    dice.will_show(10, 8, 7, 1, 4, 3, 2)
    traits = tuple(
        maite.traits.filter(name__in=["Dexterity", "Stealth"]).values_list("pk", flat=True)
    )
    sneak = NarrativeOrder(maite.pk, traits, difficulty=7, wager=1, label="steals the key")
    roll_narrative(member=ana, order=sneak)

    look = {"viewport": {"width": 1280, "height": 860}, "color_scheme": "dark"}
    table = visit(signed_in(ana), f"{address}?as={maite.pk}", **look)
    table.get_by_role("radio", name="Dexterity 4").check()
    table.get_by_role("radio", name="Athletics 3").check()
    expect(table.locator(".roll-form__pool")).to_contain_text("7 dice")
    table.screenshot(path=IMAGES / "table.png")

    dice.will_show(9, 8, 2, 7)
    weapon = warden.weapons.get().pk
    attack = CarnevaleOrder(Kind.ATTACK, warden.pk, weapon_id=weapon, victim_id=cast["Ottavia"].pk)
    roll_carnevale(member=bruno, order=attack)
    visit(signed_in(ana), address, viewport=PHONE).screenshot(path=IMAGES / "phone.png")
    visit(signed_in(gm), f"{address}gm/").screenshot(path=IMAGES / "panel.png")
