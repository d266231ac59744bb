from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from campaigns.errors import Refused
from campaigns.models import Campaign, Membership, Role, User
from campaigns.services.accounts import create_account, new_user, reset_path
from campaigns.services.operators import become_operator, issue_operator_path
from characters.services.bulk_actions import hand_over_characters
from config.transfer.export import export_campaign
from tests.cast import PASSWORD, text_of
from tests.races import race

NEW_PASSWORD = "another fine password"


def sign_up(name, password=PASSWORD):
    return Client().post("/accounts/signup/", {"username": name, "password": password})


def signs_in(name, password=PASSWORD):
    reply = Client().post("/accounts/login/", {"username": name, "password": password})
    return reply.status_code == 302


def is_signed_in(person):
    return person.client.get("/accounts/").status_code == 200


@pytest.mark.parametrize("twin", ["ÁNGEL DE LA O", "ángel  de la o ", "A\u0301ngel\xa0de la O"])
def test_a_name_is_the_same_name_in_any_case_or_spacing(db, twin):
    sign_up("Ángel de la O")
    assert "already has that name" in sign_up(twin).text
    assert signs_in(twin)
    assert User.objects.get().username == "Ángel de la O"


@pytest.mark.parametrize(
    ("name", "password", "why"),
    [
        ("", PASSWORD, "required"),
        ("x" * 41, PASSWORD, "at most 40 characters"),
        ("\ufdfa" * 40, PASSWORD, "at most 40 characters"),
        ("<b>Ana</b>", PASSWORD, "leave out markup"),
        ("ge\u200bma", PASSWORD, "cannot be seen"),
        ("A\x00na", PASSWORD, "Null characters"),
        ("...", PASSWORD, "one letter or digit"),
        ("Ana", "short", "too short"),
        ("Ana", "password123", "too common"),
        ("Ana", "p" * 257, "at most 256 characters"),
    ],
)
def test_a_bad_sign_up_says_why_and_makes_no_account(db, name, password, why):
    reply = sign_up(name, password)
    assert reply.status_code == 422
    assert why in reply.text
    assert not User.objects.exists()


def test_two_people_signing_up_as_one_name_at_once_make_one_account(transactional_db):
    names = iter(["Íñigo", "íÑIGO"])
    results = race(2, lambda: create_account(user=new_user(name=next(names), password=PASSWORD)))
    assert sum(isinstance(result, Refused) for result in results) == User.objects.count() == 1


def test_people_stay_signed_in_for_a_year_or_until_they_sign_out(table, client):
    client.post("/accounts/login/", {"username": "pau", "password": PASSWORD})
    assert client.cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    client.post("/accounts/logout/")
    assert client.get(table.player.url("table")).url.startswith("/accounts/login/")


@pytest.mark.parametrize("name", ["pau", "nobody", "p\x00au", "x" * 5000])
def test_a_failed_sign_in_stays_on_the_form_and_says_how_to_get_a_reset(table, client, name):
    reply = client.post("/accounts/login/", {"username": name, "password": "wrong"})
    assert 'role="alert"' in reply.text.partition("<main")[2].partition("</main")[0]
    assert "changepassword NAME" in reply.text
    assert "sessionid" not in client.cookies


def test_changing_a_password_needs_the_old_one_and_signs_out_other_devices(table):
    phone = Client()
    phone.force_login(table.player.user)
    fields = {"password": "wrong", "new_password": NEW_PASSWORD}
    assert "That is not your password" in table.player.client.post("/accounts/", fields).text
    table.player.client.post("/accounts/", fields | {"password": PASSWORD})
    assert is_signed_in(table.player)
    assert phone.get("/accounts/").status_code == 302
    assert (signs_in("pau"), signs_in("pau", NEW_PASSWORD)) == (False, True)


def test_a_reset_link_works_once(table, client):
    printed = StringIO()
    call_command("reset_link", "PAU", "--url", "http://testserver/", stdout=printed)
    link = printed.getvalue().strip()
    client.post(client.get(link).url, {"new_password": NEW_PASSWORD})
    assert "The Drowned Bell" in client.get("/").text
    assert not is_signed_in(table.player)
    assert "has been used" in Client().get(link).text
    assert signs_in("pau", NEW_PASSWORD)


def test_a_reset_link_does_not_open_another_or_a_closed_account(table, client):
    *_, pau, token, _ = reset_path(table.player.user).split("/")
    *_, gema, _, _ = reset_path(table.gm.user).split("/")
    User.objects.filter(username="pau").update(is_active=False)
    for encoded_id in (gema, pau, "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5", "AA"):
        assert "has been used" in client.get(f"/accounts/reset/{encoded_id}/{token}/").text
    with pytest.raises(CommandError, match="No active account is named pau"):
        call_command("reset_link", "pau")


def test_changepassword_works_for_a_name_with_spaces_and_accents(db, monkeypatch):
    sign_up("María José")
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
    call_command("changepassword", "María José", stdout=StringIO())
    assert signs_in("maría josé", NEW_PASSWORD)


def test_a_deleted_accounts_rolls_stay_without_its_name(table, dice):
    maite = table.narrative_character()
    dice.always_show(7)
    table.player.rolls(maite, dice=2, label="picks the lock")
    assert table.player.client.post("/accounts/delete/", {"password": "no"}).status_code == 422
    table.player.client.post("/accounts/delete/", {"password": PASSWORD})
    page = text_of(table.gm.reads())
    assert "picks the lock A former member" in page
    assert "pau" not in page.split()
    assert table.reload(maite).player is None
    assert not signs_in("pau")
    assert "Seats waiting" not in table.gm.reads("members")


def test_a_deleted_accounts_name_is_nowhere_in_the_campaigns_export(transactional_db, table, dice):
    def exported():
        file = BytesIO()
        export_campaign(member=table.gm.member, to=file)
        return file.getvalue()

    maite = table.narrative_character(owner=table.rival)
    owner_id = table.player.member.pk
    hand_over_characters(member=table.gm.member, character_ids=[maite.pk], owner_id=owner_id)
    dice.always_show(1)
    table.player.rolls(maite, dice=3, wager=1)
    assert b"pau" in exported()
    table.player.client.post("/accounts/delete/", {"password": PASSWORD})
    assert b"pau" not in exported()


def test_a_deleted_account_loses_its_name_in_campaigns_that_it_had_left(table):
    table.player.post("leave")
    table.player.client.post("/accounts/delete/", {"password": PASSWORD})
    assert not Membership.objects.filter(name="pau").exists()


def test_the_longest_standing_member_inherits_from_a_last_gm_who_is_told_so(table):
    assert "pau will become its GM" in table.gm.client.get("/accounts/delete/").text
    before = table.revision
    table.gm.client.post("/accounts/delete/", {"password": PASSWORD})
    assert (table.player.member.role, table.rival.member.role) == (Role.GM, Role.PLAYER)
    assert "event: reload" in table.player.hears(before)


def test_nobody_is_promoted_while_a_co_gm_remains(table):
    table.gm.post("change_role", table.rival.member, role="gm")
    table.gm.client.post("/accounts/delete/", {"password": PASSWORD})
    assert table.player.member.role == Role.PLAYER


def test_a_campaign_with_nobody_else_goes_with_its_gms_account(table):
    table.narrative_character(karma=2)
    table.player.post("leave")
    table.rival.post("leave")
    assert "it will be deleted too" in table.gm.client.get("/accounts/delete/").text
    table.gm.client.post("/accounts/delete/", {"password": PASSWORD})
    assert not Campaign.objects.exists()


def test_signing_up_first_makes_no_operator_and_the_printed_link_makes_one(db, client, settings):
    link = issue_operator_path()
    sign_up("Early bird")
    settings.SIGNUP = "invite"
    reply = client.post(link, {"username": "Olga", "password": PASSWORD}, follow=True)
    assert (reply.status_code, reply.request["PATH_INFO"]) == (200, "/admin/")
    assert [user.username for user in User.objects.filter(is_staff=True)] == ["Olga"]
    assert Client().get(link).status_code == 410
    assert issue_operator_path() is None


def test_the_operator_link_stays_spent_when_its_operator_is_gone(table):
    link = issue_operator_path()
    table.gm.client.post(link)
    assert table.reload(table.gm.user).is_superuser
    table.gm.client.post("/accounts/delete/", {"password": PASSWORD})
    assert table.player.client.post(link).status_code == 410
    assert table.player.client.post(issue_operator_path()).url == "/admin/"


def test_a_newer_operator_link_replaces_the_older(table):
    older = issue_operator_path()
    issue_operator_path()
    assert table.gm.client.post(older).status_code == 410


def test_two_people_opening_the_operator_link_at_once_make_one_operator(transactional_db, table):
    secret = issue_operator_path().split("/")[2]
    users = iter([table.gm.user, table.player.user])
    race(2, lambda: become_operator(user=next(users), secret=secret))
    assert User.objects.filter(is_superuser=True).count() == 1
