from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.models import Campaign, Invitation, Membership, Role, User
from campaigns.services.invitations import create_invitation
from tests.cast import PASSWORD

NEWCOMER = {"username": "María José", "password": PASSWORD}


@pytest.fixture
def link(table):
    return create_invitation(member=table.gm.member).get_absolute_url()


@pytest.fixture
def seat(table):
    return table.campaign.memberships.create(name="Iker")


def test_a_newcomer_goes_from_the_front_page_to_a_table_of_their_own(db, client):
    assert 'action="/accounts/signup/"' in client.get("/").text
    second = client.post("/accounts/signup/", NEWCOMER, follow=True)
    fields = {"name": "Acqua Alta", "uses_narrative": "on"}
    third = client.post(second.request["PATH_INFO"], fields, follow=True)
    campaign = Campaign.objects.get()
    assert third.request["PATH_INFO"] == campaign.get_absolute_url()
    assert campaign.rulesets == ["narrative"]
    assert [(m.name, m.role) for m in campaign.memberships.all()] == [("María José", "gm")]
    assert "Acqua Alta" in client.get("/").text


def test_one_link_seats_the_whole_group_with_one_form_each(table, link):
    for name in ("Ana", "Bea"):
        client = Client()
        assert "The Drowned Bell" in client.get(link).text
        reply = client.post(link, {"username": name, "password": PASSWORD}, follow=True)
        assert reply.redirect_chain == [(table.gm.url("table"), 302)]
        assert table.campaign.memberships.get(user__username=name).role == Role.PLAYER


def test_the_same_form_signs_in_someone_with_an_account(table, link, client):
    fields = {"username": "OTTO", "password": "not it at all", "has_account": "on"}
    assert client.post(link, fields).status_code == 422
    assert table.outsider.member is None
    assert client.post(link, fields | {"password": PASSWORD}, follow=True).status_code == 200
    assert table.outsider.member.is_present


def test_looking_at_a_link_joins_nothing_and_accepting_twice_seats_once(table, link):
    assert table.outsider.client.get(link).status_code == 200
    assert table.outsider.member is None
    for _ in range(2):
        assert table.outsider.client.post(link).url == table.gm.url("table")
    assert table.outsider.user.memberships.count() == 1


def test_open_tables_see_who_has_joined(table, link, client):
    before = table.revision
    client.post(link, NEWCOMER)
    assert "María José" in table.player.hears(before)


def test_a_link_lasts_fourteen_days(table, link, client):
    invitation = Invitation.objects.get()
    assert round((invitation.expires_at - timezone.now()) / timedelta(days=1)) == 14
    Invitation.objects.update(expires_at=timezone.now())
    reply = client.post(link, NEWCOMER)
    assert (reply.status_code, "Ask the GM for a new link" in reply.text) == (410, True)
    assert not User.objects.named("María José").exists()
    assert table.player.client.get(link).url == table.gm.url("table")


def test_a_revoked_or_replaced_link_is_dead(table, link, client):
    table.gm.post("invite")
    assert client.get(link).status_code == 410
    newer = Invitation.objects.open().get()
    table.gm.post("revoke_invitation", newer)
    assert client.get(newer.get_absolute_url()).status_code == 410
    assert client.get("/join/never-issued/").status_code == 404


def test_only_a_gm_is_shown_the_link_and_its_code(table, link):
    assert link in table.gm.reads("members")
    assert "QR code" in table.gm.reads("members")
    assert "/join/" not in table.player.reads("members")


@pytest.mark.parametrize(
    ("lan", "public", "host", "start", "warns"),
    [
        ("", "", "127.0.0.1:8000", "http://127.0.0.1:8000", True),
        ("", "", "localhost", "http://localhost", True),
        ("", "", "[::1]:8000", "http://[::1]:8000", True),
        ("http://192.168.1.5:8000", "", "127.0.0.1:8000", "http://192.168.1.5:8000", False),
        ("http://172.17.0.2:8000", "", "192.168.1.9:80", "http://192.168.1.9:80", False),
        ("http://192.168.1.5", "https://dice.example", "localhost", "https://dice.example", False),
    ],
)
def test_the_link_uses_an_address_that_friends_can_reach_or_says_why_not(
    table, link, settings, lan, public, host, start, warns
):
    settings.LAN_URL, settings.PUBLIC_URL, settings.ALLOWED_HOSTS = lan, public, ["*"]
    page = table.gm.client.get(table.gm.url("members"), headers={"Host": host}).text
    assert f'value="{start}{link}"' in page
    assert ("--host 0.0.0.0" in page) is warns


def test_with_no_narrator_whoever_joins_is_a_gm(table, link):
    table.configure(no_narrator=True)
    table.outsider.client.post(link)
    assert table.outsider.member.is_gm


def test_invitations_still_make_accounts_when_sign_up_is_closed(table, link, client, settings):
    settings.SIGNUP = "invite"
    assert "/accounts/signup/" not in client.get("/").text + client.get("/accounts/login/").text
    assert client.post("/accounts/signup/", NEWCOMER).status_code == 403
    assert not User.objects.named("María José").exists()
    assert client.post(link, NEWCOMER).url == table.gm.url("table")


def test_a_full_campaign_leaves_no_account_or_seat_behind(table, link, client, monkeypatch):
    monkeypatch.setattr("campaigns.services.invitations.MEMBERS_PER_CAMPAIGN", 3)
    reply = client.post(link, NEWCOMER)
    assert (reply.status_code, "This campaign is full" in reply.text) == (422, True)
    assert 'value="María José"' in reply.text
    assert (User.objects.count(), Membership.objects.count()) == (4, 3)


def test_nobody_joins_an_archived_campaign(table, link):
    table.configure(archived_at=timezone.now())
    assert "is archived" in table.outsider.client.post(link).text
    assert table.outsider.member is None


def test_a_removed_member_needs_a_newer_link_but_one_who_left_does_not(table, link):
    table.gm.post("remove_member", table.player.member)
    table.rival.post("leave")
    assert "You were removed" in table.player.client.post(link).text
    assert table.rival.client.post(link).status_code == 302
    newer = create_invitation(member=table.gm.member).get_absolute_url()
    table.player.client.post(newer)
    assert table.player.member.is_present


def test_a_seat_link_hands_the_seat_and_its_characters_to_one_person(table, seat, client):
    maite = table.narrative_character()
    seat.characters.add(maite)
    assert f'name="seat" value="{seat.pk}"' in table.gm.reads("members")
    table.gm.post("invite", seat=seat)
    link = Invitation.objects.get(seat=seat).get_absolute_url()
    assert link in table.gm.reads("members")
    table.outsider.client.post(link)
    assert (table.outsider.member.pk, table.outsider.member.name) == (seat.pk, "otto")
    assert table.reload(maite).player == seat
    assert client.post(link, NEWCOMER).status_code == 410


def test_a_member_who_opens_a_seat_link_leaves_it_unused(table, seat):
    invitation = create_invitation(member=table.gm.member, seat=seat)
    table.gm.client.post(invitation.get_absolute_url())
    assert invitation in Invitation.objects.open()


def test_no_link_is_made_for_a_taken_seat_or_another_campaigns(table):
    foreign = Campaign.objects.create(name="Other").memberships.create(name="Iker")
    assert table.gm.post("invite", seat=table.player.member).status_code == 422
    assert table.gm.post("invite", seat=foreign).status_code == 404
    assert not Invitation.objects.exists()
