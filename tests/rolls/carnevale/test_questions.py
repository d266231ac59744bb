"""The roll form asks only what changes the fight, and rolls what it showed."""

import json
import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import LogEntry
from rolls.engine.abilities.table import Held
from rolls.engine.named_actions import CHOSEN_ACTIONS
from tests.cast import text_of
from tests.fight import refusal
from tests.rolls.carnevale.pages import sent_by


class Form:
    """Ottavia's roll form. Each change sends what the last page held, as a browser would."""

    def __init__(self, fight, **fields):
        self.fight, self.fields = fight, {"character": fight.ottavia.pk}
        self.set(**fields)

    def set(self, **fields):
        self.html = self.fight.table.player.reads("preview_carnevale", **self.fields | fields)
        self.fields, self.text = sent_by(self.html), text_of(self.html)
        return self

    @property
    def chips(self):
        return re.findall(r'id="situation-(\w+)">', self.html)

    def rolls(self, *faces):
        return self.fight.rolls(*faces, **self.fields).exchanges.first().load()


def attack(fight, **fields):
    return Form(fight, action=f"attack:{fight.boathook.pk}", victim=fight.bruno.pk, **fields)


def named(fight, key, **fields):
    return Form(fight).set(action=f"named:{key}", **fields)


@pytest.mark.parametrize(
    ("own", "weapon", "rival", "chips"),
    [
        ("", "", "", "contact above"),
        ("", "", "Bulky", "above"),
        ("First Strike (1)", "", "", "contact charge above"),
        ("Brawler (1)", "", "", "contact above outnumbered"),
        ("", "Two-Handed", "", "contact charge above opportunity"),
        ("", "Harmless", "", ""),
        ("", "Harmless", "Parry (1)", "contact"),
    ],
)
def test_only_the_situations_that_change_this_fight_are_offered(fight, own, weapon, rival, chips):
    for holder, abilities in ((fight.ottavia, own), (fight.boathook, weapon), (fight.bruno, rival)):
        fight.set(holder, abilities=abilities)
    assert attack(fight).chips == chips.split()


def test_the_situation_starts_from_the_weapons_range_and_follows_a_change_of_weapon(fight):
    pistol = fight.ottavia.weapons.create(name="Pistol", range=8)
    form = attack(fight)
    assert form.fields["situation"] == ["contact"]
    assert form.set(situation=["contact", "above"]).fields["situation"] == ["contact", "above"]
    assert "situation" not in form.set(action=f"attack:{pistol.pk}").fields
    assert form.set(action="attack").fields["situation"] == ["contact"]
    assert form.set(situation=[]).rolls(2, 2, 2, 2).situation == ()


def test_contact_that_is_out_of_sight_is_still_stated(fight):
    form = Form(fight, action="attack", victim="none")
    assert (form.chips, form.rolls(2, 2, 2, 2).situation) == ([], ("contact",))


def test_the_target_number_follows_the_situation(fight):
    fight.set(fight.boathook, abilities="Two-Handed")
    form = attack(fight).set(situation=["charge"])
    assert (form.fields["target"], "changed" in form.text) == (["6"], False)
    assert form.rolls(2, 2, 2, 2).target == 6


def test_abilities_that_apply_are_named_and_reminders_stand_apart(fight):
    fight.set(fight.ottavia, abilities="Fear (0), Acrobatic (2), Boat Crew")
    fight.set(fight.bruno, abilities="Parry (2), Expert Protection (1), Concealment (2)")
    fight.bruno.rules.create(name="Toll", text="Rings <twice>.")
    applied, reminders = map(text_of, attack(fight).html.split('id="reminders">'))
    assert "Parry (2) Bruno Makes an attacker in base contact re-roll up to 2 dice." in applied
    assert "Fear (0) Its target first" in applied
    assert "Expert Protection (1) Bruno" in applied
    assert not re.search("Acrobatic|Concealment|Boat Crew", applied)
    assert reminders.startswith(
        "Reminders: Destino does not apply these Boat Crew Toll Bruno Rings <twice>."
    )
    assert "Concealment (2) Bruno" in attack(fight).set(situation=[]).text


def test_an_ability_is_switched_off_for_its_own_character_and_stays_listed(fight, table):
    other = table.carnevale_character("Tino", table.rival, gang="Bells", abilities="Parry (1)")
    fight.set(fight.bruno, abilities="Parry (2)")
    form = attack(fight).set(off=f"{fight.bruno.pk}:parry")
    assert form.fields["off"] == [f"{fight.bruno.pk}:parry"]
    assert form.rolls(2, 2, 2, 2).attack.victim.switched_off == ("parry",)
    assert "off" not in form.set(victim=other.pk).fields


def test_an_ability_is_granted_to_either_side(fight):
    fight.set(fight.ottavia, expert_offence=1)
    form = attack(fight).set(grant="expert_offence", grant_x=2)
    assert "Expert Offence (2) granted Re-rolls up to 3 dice" in form.text
    assert "Bruno granted It does nothing in this roll." in form.set(grant_to="rival").text
    fight.set(fight.ottavia, expert_offence=0)
    state = form.set(grant="parry").rolls(2, 2, 2, 2)
    assert (state.active.fighter.granted, state.rival.granted) == ((), (Held("parry", 2),))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"grant": "parry", "grant_x": 11}, "This runs from -10 to 10."),
        ({"grant": "fear", "grant_x": -11}, "This runs from -10 to 10."),
        ({"grant": "boat_crew"}, "Destino applies no such ability."),
        ({"will": 2, "modifier": 9}, "would add no die"),
    ],
)
def test_a_refused_roll_says_why_and_keeps_what_was_ticked(fight, fields, reason):
    fight.set(fight.bruno, abilities="Parry (2)")
    ticked = {"situation": ["above"], "off": [f"{fight.bruno.pk}:parry"]}
    response = fight.tries(**attack(fight).fields | ticked | fields)
    assert reason in refusal(response)
    assert ticked.items() <= sent_by(response.content.decode()).items()
    assert not LogEntry.objects.exists()


def test_all_of_it_is_listed_to_clear_after_the_roll(fight):
    html = attack(fight).set(situation=["above"], grant="brave").html
    after = json.loads(unescape(re.search(r'data-after-a-roll="([^"]*)"', html)[1]))
    assert (after["situation"], after["grant"], after["off"]) == (["contact"], None, None)
    assert {"others", "not_asked", "friend", "controlled", "inches", "landing"} <= after.keys()


def test_a_roll_that_must_be_public_says_so_and_is_not_refused(fight):
    form = attack(fight, visibility="private")
    assert "This roll can change a card, so it is public." in form.text
    assert not re.search("Who sees it|Roll privately|must be public", form.text)
    form.rolls(2, 2, 2, 2)
    assert LogEntry.objects.get().visibility == "public"
    assert "Roll privately" in form.set(action="basic:mind").text


def test_a_page_that_said_public_does_not_expose_another_roll(fight):
    fields = attack(fight, visibility="private").fields | {"action": "basic:mind"}
    assert fight.rolls(2, 2, 2, **fields).visibility == "private"


def test_a_situation_is_offered_for_anyone_under_a_blast(fight, table):
    other = table.carnevale_character("Zanetto")
    fight.set(fight.boathook, abilities="Blast")
    fight.set(fight.bruno, abilities="Universal Shielding (3)")
    assert "above" not in attack(fight).chips
    assert "above" in attack(fight).set(others=[other.pk]).chips


def test_only_a_blast_asks_who_else_is_touched(fight, table):
    friend = table.carnevale_character("Zanetto", gang="Ferrymen")
    assert "Others that it touches" not in attack(fight).text
    fight.set(fight.boathook, abilities="Blast")
    form = attack(fight).set(others=[friend.pk])
    assert [each.name for each in form.rolls(2, 2, 2, 2).attack.others] == ["Zanetto"]
    assert "Only a Blast" not in form.set(action="attack").text


def test_reload_and_frenzied_are_told_before_the_roll(fight):
    fight.set(fight.boathook, abilities="Reload (1)")
    fight.set(fight.ottavia, abilities="Frenzied", will_left=1)
    assert "roll-form__warning" not in attack(fight).html
    fight.attacks(2, 2, 2, 2)
    form = attack(fight, will=2)
    assert re.search(
        r"roll-form__warning[^>]*>Reload \(1\): this is its attack number 2", form.html
    )
    assert "pays 1 Life for Will (Frenzied)" in form.text


def test_each_enemy_mage_is_asked_unless_left_out(fight, table):
    fight.set(fight.bruno, abilities="Mage (1)")
    tino = table.carnevale_character("Tino", table.rival, gang="Bells", abilities="Mage (2)")
    form = Form(fight, action=f"magic:{fight.undertow.pk}")
    assert "Asked whether they Dispel Do not ask: Bruno Do not ask: Tino" in form.text
    form.set(not_asked=[fight.bruno.pk]).rolls()
    assert [prompt.character for prompt in fight.prompts] == [tino]
    assert form.set(not_asked=[fight.bruno.pk, tino.pk]).rolls(2, 2, 2).settled


@pytest.mark.parametrize("key", CHOSEN_ACTIONS)
def test_every_named_action_is_rolled_from_the_form(fight, key):
    assert f'value="named:{key}"' in Form(fight).html
    form = named(fight, key)
    is_opposed = key in ("grapple", "drown", "disengage")
    assert ("Choose whom this is against." in form.text) == is_opposed
    faces = [] if is_opposed else [2] * fight.ottavia.dexterity
    state = form.set(victim=fight.bruno.pk).rolls(*faces)
    assert (state.named.key, state.rival is not None) == (key, is_opposed)


def test_a_water_creature_cannot_be_drowned_until_that_is_switched_off(fight):
    fight.set(fight.bruno, abilities="Water Creature")
    form = named(fight, "drown", victim=fight.bruno.pk)
    response = fight.tries(**form.fields)
    assert "Bruno is a Water Creature, and cannot be Drowned." in refusal(response)
    assert f'value="{fight.bruno.pk}:water_creature"' in response.content.decode()
    assert not LogEntry.objects.exists()
    assert form.set(off=f"{fight.bruno.pk}:water_creature").rolls().named.key == "drown"


def test_a_disengage_with_no_roll_does_not_say_roll_and_a_pickpocket_names_a_friend(fight, table):
    friend = table.carnevale_character("Zanetto", gang="Ferrymen", will_left=0)
    assert "Who regains" not in named(fight, "disengage", victim=fight.bruno.pk).text
    fight.set(fight.ottavia, abilities="Slippery, Pickpocket")
    form = named(fight, "disengage", victim=fight.bruno.pk)
    assert form.text.endswith("It succeeds, with no dice thrown. Disengage")
    assert "Who regains the Will Ottavia Zanetto" in form.text
    form.set(friend=friend.pk).rolls()
    assert (fight.now(friend).will_left, fight.now(fight.bruno).will_left) == (1, 1)


def test_a_fall_is_controlled_from_the_start_only_right_after_a_jump_that_paid(fight):
    dice = [2] * fight.ottavia.dexterity
    assert "controlled" not in named(fight, "fall").fields
    form = named(fight, "jump").set(controlled="on")
    form.rolls(*dice)
    assert form.set(action="named:fall", controlled="").fields["target"] == ["5"]
    state = form.set(inches=5, landing="water").rolls(*dice)
    assert (state.named.controlled, state.named.life_at_stake, state.target) == (True, 3, 5)
    assert "controlled" not in form.set(action="named:jump").fields
    assert "controlled" not in named(fight, "fall").fields


def test_a_fall_asks_about_charging_from_above_only_for_an_aerial_attack(fight):
    assert named(fight, "fall").chips == []
    fight.set(fight.ottavia, abilities="Aerial Attack")
    form = named(fight, "fall", inches=1)
    assert (form.chips, "which needs no roll." in form.text) == (["above"], True)


def test_more_targets_cost_no_more_queries(fight, table):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            attack(fight)
        return len(captured)

    fight.set(fight.boathook, abilities="Blast")
    queries()
    with_one = queries()
    for number in range(14):
        table.carnevale_character(f"Bell {number}", table.rival, gang="Bells", abilities="Brave")
    assert queries() == with_one
