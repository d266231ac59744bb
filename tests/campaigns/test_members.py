import pytest

from campaigns.errors import Refused
from campaigns.models import Campaign, Membership, Role
from campaigns.services.invitations import accept_invitation, create_invitation
from campaigns.services.leaving import delete_account, leave_campaign
from tests.cast import text_of
from tests.races import race


def test_a_change_of_role_reloads_that_members_page_and_updates_the_others(table):
    before = table.revision
    table.gm.post("change_role", table.player.member, role="gm")
    assert table.player.get("campaign_settings").status_code == 200
    assert "event: reload" in table.player.hears(before)
    assert "pau GM" in text_of(table.rival.hears(before)).replace("data: ", "")
    table.player.post("change_role", table.gm.member, role="player")
    assert table.gm.get("campaign_settings").status_code == 403


def test_making_a_co_gm_goes_by_a_page_that_says_what_cannot_be_undone(table):
    pau = table.player.member
    members = table.gm.reads("members")
    assert f'href="{table.gm.url("change_role", pau)}"' in members
    assert 'value="gm"' not in members
    assert "cannot be taken back" in table.gm.reads("change_role", pau)
    assert not table.player.member.is_gm
    table.player.post("leave")
    reply = table.gm.client.post(table.gm.url("change_role", pau), {"role": "gm"}, follow=True)
    assert ("pau is no longer a member" in reply.text, table.reload(pau).is_gm) == (True, False)


@pytest.mark.parametrize("route", ["leave", "change_role", "remove_member"])
def test_the_last_gm_cannot_go_even_if_an_unclaimed_seat_is_a_gms(table, route):
    table.campaign.memberships.create(name="Iker", role=Role.GM)
    target = [] if route == "leave" else [table.gm.member]
    reply = table.gm.post(route, *target, role="player")
    assert (reply.status_code, "A campaign needs a GM" in reply.text) == (422, True)
    assert (table.gm.member.is_gm, table.gm.member.is_present) == (True, True)


def test_of_two_gms_leaving_at_once_one_stays(transactional_db, table):
    table.gm.post("change_role", table.player.member, role="gm")
    gms = iter([table.gm.member, table.player.member])
    results = race(2, lambda: leave_campaign(member=next(gms)))
    assert sum(isinstance(result, Refused) for result in results) == 1
    assert Membership.objects.present().filter(role=Role.GM).count() == 1


def test_of_two_people_taking_one_seat_at_once_one_gets_it(transactional_db, table):
    table.rival.post("leave")
    seat = table.campaign.memberships.create(name="Iker")
    invitation = create_invitation(member=table.gm.member, seat=seat)
    tries = iter([(p.user, table.reload(invitation)) for p in (table.rival, table.outsider)])

    def accept():
        user, own_copy = next(tries)
        return accept_invitation(user=user, invitation=own_copy)

    (winner,) = [result for result in race(2, accept) if not isinstance(result, Refused)]
    assert table.reload(seat).user == winner.user


def test_a_removed_members_rolls_stay_and_their_characters_pass_to_the_gm(table, dice):
    maite = table.narrative_character()
    dice.always_show(7)
    table.player.rolls(maite, dice=2, label="picks the lock")
    before = table.revision
    table.gm.post("remove_member", table.player.member)
    assert table.player.get("table").status_code == 404
    assert table.player.get("events", once=1).status_code == 404
    assert "The Drowned Bell" not in table.player.client.get("/").text
    assert "picks the lock pau" in text_of(table.gm.reads())
    assert "Maite GM" in text_of(table.rival.hears(before)).replace("data: ", "")


@pytest.mark.parametrize("way", ["removed", "left", "deleted"])
def test_every_way_out_is_a_hand_over_in_the_sheets_history(table, way):
    maite, player = table.narrative_character(), table.player
    ways = {
        "removed": (
            lambda: table.gm.post("remove_member", player.member),
            "pau → GM By hand · gema",
        ),
        "left": (lambda: player.post("leave"), "pau → GM By hand · pau"),
        "deleted": (lambda: delete_account(user=player.user), "→ GM By hand"),
    }
    go, line = ways[way]
    go()
    history = text_of(table.gm.reads("character_history", maite))
    assert (line in history, "pau" in history) == (True, way != "deleted")
    assert table.reload(maite).owner is None


def test_a_player_changes_nobodys_seat(table):
    assert table.player.post("change_role", table.player.member, role="gm").status_code == 403
    assert table.player.post("remove_member", table.rival.member).status_code == 403
    assert "Make co-GM" not in table.player.reads("members")
    assert "Make co-GM" in table.gm.reads("members")


def test_a_gm_reaches_no_seat_of_another_campaign_and_no_made_up_role(table):
    other = Campaign.objects.create(name="Other")
    stranger = other.memberships.create(user=table.outsider.user, name="otto")
    assert table.gm.post("remove_member", stranger).status_code == 404
    assert table.gm.post("change_role", stranger, role="gm").status_code == 404
    assert table.gm.post("change_role", table.player.member, role="doge").status_code == 422


@pytest.mark.parametrize("route", ["change_role", "remove_member"])
def test_only_a_gm_of_that_campaign_is_asked_about_a_member(table, route):
    stranger = Campaign.objects.create(name="Other").memberships.create(name="Iker")
    assert table.gm.get(route, stranger).status_code == 404
    assert table.player.get(route, table.rival.member).status_code == 403
    assert table.outsider.get(route, table.rival.member).status_code == 404
