"""Removal, leaving and coming back, and the links that allow it."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from campaigns.models import Invitation, Role
from campaigns.services.invitations import create_invitation
from campaigns.services.tokens import create_token
from tests.cast import PASSWORD, text_of

ALIAS = {"username": "not pau", "password": PASSWORD}


@pytest.fixture
def invitation(table):
    return create_invitation(member=table.gm.member)


@pytest.fixture
def link(invitation):
    return invitation.get_absolute_url()


@pytest.fixture
def seats_invitation(table):
    seat = table.campaign.memberships.create(name="Iker")
    return create_invitation(member=table.gm.member, seat=seat)


@pytest.fixture
def private_roll(table, dice):
    dice.always_show(7)
    return table.player.rolls(dice=2, label="pockets the key", visibility="private")


def presses(person, route, *args, **fields):
    """What the page says after a plain form is sent."""
    return text_of(person.client.post(person.url(route, *args), fields, follow=True).text)


def test_removing_someone_offers_to_replace_the_link(table, link, seats_invitation):
    pau = table.player.member
    assert f'href="{table.gm.url("remove_member", pau)}"' in table.gm.reads("members")
    assert 'name="replace_links"' in table.gm.reads("remove_member", pau)
    assert table.player.member.is_present
    assert "needs the new link" in presses(table.gm, "remove_member", pau, replace_links="on")
    assert not table.player.member.is_present
    assert Client().post(link, ALIAS).status_code == 410
    assert seats_invitation in Invitation.objects.open()
    newer = Invitation.objects.open().get(seat=None)
    assert table.outsider.client.post(newer.get_absolute_url()).status_code == 302


def test_the_link_stays_if_the_gm_says_so(table, invitation):
    assert "new link" not in presses(table.gm, "remove_member", table.player.member)
    assert invitation in Invitation.objects.open()


def test_no_link_is_offered_or_opened_when_there_was_none(table):
    assert "replace_links" not in table.gm.reads("remove_member", table.player.member)
    table.gm.post("remove_member", table.player.member, replace_links="on")
    assert not Invitation.objects.exists()


def test_a_removed_gm_knew_the_seats_links_too(table, invitation, seats_invitation):
    table.gm.post("change_role", table.player.member, role="gm")
    table.configure(archived_at=timezone.now())
    table.gm.post("remove_member", table.player.member, replace_links="on")
    still_open = Invitation.objects.open()
    assert {each.seat for each in still_open} == {None, seats_invitation.seat}
    assert not {invitation, seats_invitation} & set(still_open)


def test_leaving_just_before_the_removal_does_not_save_the_link(table, link):
    table.player.post("leave")
    said = presses(table.gm, "remove_member", table.player.member, replace_links="on")
    assert "pau is no longer a member" in said
    assert table.player.client.post(link).status_code == 410


def test_revoking_a_replaced_link_says_that_the_newer_one_works(table, invitation):
    newer = create_invitation(member=table.gm.member)
    said = presses(table.gm, "revoke_invitation", invitation)
    assert ("newer one still works" in said, "no longer works" in said) == (True, False)
    for _ in range(2):
        assert "no longer works" in presses(table.gm, "revoke_invitation", newer)
    assert not Invitation.objects.open().exists()


def test_revoking_a_seats_link_too_late_says_who_took_it(table, seats_invitation):
    table.outsider.client.post(seats_invitation.get_absolute_url())
    said = presses(table.gm, "revoke_invitation", seats_invitation)
    assert "otto has already taken that seat" in said


def test_making_a_link_from_a_stale_page_keeps_the_one_made_since(table):
    assert 'name="keep_open"' in table.gm.reads("members")
    table.gm.post("invite", keep_open="on")
    sent_out = Invitation.objects.get()
    table.gm.post("invite", keep_open="on")
    assert Invitation.objects.open().get() == sent_out


def test_open_pages_hear_of_a_link_made_or_revoked(table, invitation):
    for route, *args in (("revoke_invitation", invitation), ("invite",)):
        before = table.revision
        table.gm.post(route, *args)
        assert 'id="roster"' in table.gm.hears(before)


def test_a_former_member_is_told_what_happened_and_an_outsider_nothing(table):
    table.gm.post("remove_member", table.player.member)
    table.rival.post("leave")
    told = {
        table.player: "A GM removed you",
        table.rival: "You left this campaign",
        table.outsider: "There is nothing here",
    }
    for person, words in told.items():
        for reply in (person.get("table"), person.get("members"), person.post("roll_narrative")):
            assert (reply.status_code, words in reply.text) == (404, True)
            assert "Drowned Bell" not in reply.text


def test_the_api_answers_a_former_member_as_it_does_an_outsider(table):
    table.gm.post("remove_member", table.player.member)
    removed, outsider = (
        Client().get(
            f"/api/v1/campaigns/{table.campaign.pk}/characters",
            headers={"Authorization": f"Bearer {create_token(user=person.user, name='bot')}"},
        )
        for person in (table.player, table.outsider)
    )
    assert (removed.status_code, removed.json()) == (404, outsider.json())


@pytest.mark.parametrize("way", ["left", "removed"])
def test_whoever_comes_back_has_their_seat_and_private_rolls_as_a_player(table, private_roll, way):
    seat = table.player.member
    table.gm.post("change_role", seat, role="gm")
    if way == "left":
        table.player.post("leave")
    else:
        table.gm.post("remove_member", seat)
    table.player.client.post(create_invitation(member=table.gm.member).get_absolute_url())
    back = table.player.member
    assert (back, back.role, back.was_removed) == (seat, Role.PLAYER, False)
    assert "pockets the key" in table.player.reads()
    assert "pockets the key" not in table.rival.reads()


def test_a_refused_return_leaves_the_old_seat_as_it_was(table, link):
    table.player.post("leave")
    table.configure(archived_at=timezone.now())
    assert "is archived" in table.player.client.post(link).text
    assert table.player.member.left_at


def test_the_migration_gives_back_the_rolls_of_those_who_rejoined_to_a_new_seat(
    table, private_roll
):
    rivals = table.rival.rolls(dice=1, visibility="private")
    table.player.post("leave")
    table.campaign.memberships.create(user=table.player.user, name="pau")
    assert "pockets the key" not in table.player.reads()
    migration = import_module("campaigns.migrations.0004_rolls_follow_their_person")
    migration.move_entries_to_the_latest_seat(apps, None)
    assert "pockets the key" in table.player.reads()
    assert table.reload(rivals).author == table.rival.member


def test_the_groups_link_warns_only_while_seats_wait(table, link, seats_invitation, client):
    seats_link = seats_invitation.get_absolute_url()
    assert "Seats are waiting for: Iker." in client.get(link).text
    assert "Seats are waiting" not in client.get(seats_link).text
    page = text_of(table.gm.reads("members"))
    assert page.index("their own link, not the group's") < page.index("Invite newcomers")
    assert "Link for Iker only" in page
    table.outsider.client.post(seats_link)
    assert "Seats are waiting" not in client.get(link).text
    assert "Invite newcomers" not in table.gm.reads("members")


def test_someone_who_took_the_groups_link_by_mistake_can_change_seats(
    table, private_roll, seats_invitation
):
    seats_link = seats_invitation.get_absolute_url()
    assert "To change seats, leave" in table.player.client.get(seats_link, follow=True).text
    table.player.post("leave")
    arrival = table.player.client.post(seats_link, follow=True).text
    assert table.reload(seats_invitation.seat).user == table.player.user
    assert ("pockets the key" in arrival, "To change seats" in arrival) == (True, False)
