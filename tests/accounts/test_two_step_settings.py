"""Turning two-step sign-in on and off, what guards that, and what the operator can do."""

import re

import pytest
from allauth.mfa.models import Authenticator
from django.contrib import admin
from django.core.management import CommandError, call_command

from accounts.closing import close_account
from accounts.models import User
from tests.accounts.steps import address_of, notices_on, sign_in, signed_in_as, submit
from tests.accounts.two_step import CODES, TURN_OFF, TURN_ON, WRONG, Phone, code_of, give
from tests.support.clients import PASSWORD, Visitor

ADDRESS = "owner@example.com"
RENEW, DOWNLOAD = f"{CODES}generate/", f"{CODES}download/"
ASKS_FOR_CODE = "/accounts/2fa/reauthenticate/"


def key_on(page):
    return re.search(r"otpauth://totp/[^\"]*secret=(\w+)", page.text)[1]


def turn_on(visitor, path=TURN_ON):
    page = visitor.get(path, follow=True)
    return give(visitor, page, code_of(key_on(page)))


def confirm(visitor, page):
    return submit(visitor, address_of(page), replaces=page.context["replaces"])


def test_a_player_turns_it_on_renews_the_codes_and_turns_it_off_and_is_mailed_each_time(
    transactional_db, owner, mailbox
):
    page = owner.get(TURN_ON)
    assert (key_on(page), "no-store" in page["Cache-Control"]) == (key_on(owner.get(TURN_ON)), True)
    assert "That code is not right" in give(owner, page, WRONG).text
    code = code_of(key_on(page))
    first = give(owner, page, code)
    assert (notices_on(first), len(first.context["codes"])) == (["Two-step sign-in is on."], 10)
    assert "already on" in give(owner, page, code).text
    assert "has been used" in submit(owner, ASKS_FOR_CODE, code=code).text
    assert owner.post(DOWNLOAD).text.splitlines() == first.context["codes"]

    stale = owner.get(RENEW)
    renewed = confirm(owner, stale).context["codes"]
    assert "nothing was done" in confirm(owner, stale).text
    assert owner.get(CODES).context["codes"] == renewed != first.context["codes"]

    assert notices_on(confirm(owner, owner.get(TURN_OFF))) == ["Two-step sign-in is off."]
    assert not Authenticator.objects.exists()
    assert key_on(owner.get(TURN_ON)) != key_on(page)
    assert mailbox.subjects_for(ADDRESS) == [
        "Two-step sign-in was turned on",
        "Your recovery codes were replaced",
        "Two-step sign-in was turned off",
    ]


def test_an_open_browser_is_asked_for_proof(owner, settings):
    assert Visitor(owner.user, proved=False).get(TURN_ON).url.startswith("/accounts/reauthenticate/")
    turn_on(owner)
    settings.ACCOUNT_REAUTHENTICATION_TIMEOUT = 0
    for path in (TURN_OFF, CODES, RENEW, DOWNLOAD):
        page = submit(owner, path)
        assert (page.wsgi_request.path, "Use my authenticator app" in page.text) == ("/accounts/reauthenticate/", True)


def test_a_login_from_before_it_was_on_cannot_undo_it_with_the_password_alone(owner):
    phone = Phone(owner.user)
    for path in (TURN_ON, TURN_OFF, RENEW, DOWNLOAD, CODES):
        page = submit(owner, path, replaces=Authenticator.objects.first().pk)
        assert page.wsgi_request.path == ASKS_FOR_CODE
    assert address_of(give(owner, page, phone.code)) == CODES


def test_without_mail_a_player_with_only_google_gives_a_code_as_proof(db):
    user = User.objects.create_user("owner", ADDRESS)
    phone, visitor = Phone(user), Visitor(user, proved=False)
    assert address_of(give(visitor, visitor.get("/accounts/data/", follow=True), phone.code)) == "/accounts/data/"


def test_an_unconfirmed_address_is_no_bar_and_can_still_be_changed(guest):
    submit(guest, "/accounts/signup/", username="sakura", email="sakura@example.com", password1=PASSWORD)
    submit(guest, "/accounts/reauthenticate/", password=PASSWORD)
    assert address_of(turn_on(guest)) == CODES
    assert "new@example.com" in submit(guest, "/accounts/email/", email="new@example.com", action_add="").text


def test_no_secret_is_readable_in_the_database_the_export_or_the_admin_and_all_go_with_the_account(owner):
    pending = key_on(owner.get(TURN_ON))
    assert pending not in str(dict(owner.session))
    phone = Phone(owner.user)
    export = owner.get("/accounts/export/").json()["two_step"]
    assert [list(row) for row in export] == [["type", "created_at", "last_used_at"]] * 2
    assert phone.key not in str(list(Authenticator.objects.values()))
    assert not admin.site.is_registered(Authenticator)
    close_account(owner.user)
    assert not Authenticator.objects.exists()


def test_the_admin_does_not_ask_for_it_by_default(staff):
    assert staff.get("/admin/").status_code == 200


def test_when_required_staff_set_it_up_and_are_brought_back_and_older_logins_give_a_code(staff, owner, settings):
    settings.ADMIN_TWO_STEP = True
    older, wanted = Visitor(staff.user), "/admin/accounts/user/?q=own"
    submit(staff, "/admin/accounts/user/", action="suspend", _selected_action=owner.user.pk)
    assert User.objects.get(pk=owner.user.pk).is_active
    assert staff.get(staff.start().get_absolute_url()).status_code == 200
    assert owner.get("/admin/", follow=True).status_code == 403

    page = staff.get(wanted, follow=True)
    assert "The staff admin needs two-step sign-in" in page.text
    saved = turn_on(staff, page.context["turn_on"])
    assert (saved.context["onward"], staff.get(wanted).status_code) == (wanted, 200)

    page = older.get(wanted, follow=True)
    assert page.wsgi_request.path == ASKS_FOR_CODE
    assert address_of(give(older, page, saved.context["codes"][0])) == wanted

    call_command("clear_two_step", "staff")
    Phone(staff.user)
    assert older.get(wanted).url.startswith(ASKS_FOR_CODE)
    older.post("/admin/logout/")
    assert signed_in_as(older) is None


@pytest.mark.parametrize("typed", ["Ｏｗｎｅｒ", "Owner＠example.com"])
def test_the_command_clears_it_for_one_player_and_mails_them(guest, owner, outsider, mailbox, capsys, typed):
    owner.user.confirm_address()
    Phone(owner.user), Phone(outsider.user)
    call_command("clear_two_step", typed)
    assert f"Turned off two-step sign-in for owner <{ADDRESS}>" in capsys.readouterr().out
    assert mailbox.subjects_for(ADDRESS) == ["Two-step sign-in was turned off"]
    sign_in(guest, "owner")
    assert (signed_in_as(guest), Authenticator.objects.count()) == ("owner", 2)


def test_the_command_names_what_is_wrong(owner):
    complaints = {
        "nobody": "has the name 'nobody'",
        "a@b.example": "has the address",
        "owner": "does not have two-step",
    }
    for typed, complaint in complaints.items():
        with pytest.raises(CommandError, match=complaint):
            call_command("clear_two_step", typed)


def test_under_another_secret_key_nobody_gets_in_until_the_operator_clears_it(guest, owner, outsider, settings, caplog):
    phone = Phone(owner.user)
    settings.SECRET_KEY = "another"
    Phone(outsider.user)
    page = give(guest, sign_in(guest, "owner"), phone.code)
    assert ("a fault on our side" in page.text, signed_in_as(guest)) == (True, None)
    assert "clear_two_step --unreadable" in caplog.text
    call_command("clear_two_step", "--unreadable")
    assert {row.user for row in Authenticator.objects.all()} == {outsider.user}


def test_the_old_secret_key_carries_the_app_and_the_recovery_codes_over_to_a_new_one(
    owner, outsider, friend, settings, monkeypatch, capsys
):
    phone, old_key = Phone(owner.user), settings.SECRET_KEY
    settings.SECRET_KEY = "lost"
    Phone(friend.user)
    settings.SECRET_KEY = "another"
    Phone(outsider.user)
    with pytest.raises(CommandError, match="Set OLD_SECRET_KEY"):
        call_command("rekey_two_step")
    monkeypatch.setenv("OLD_SECRET_KEY", old_key)
    for moved in (1, 0):
        with pytest.raises(CommandError, match="Players whose codes neither key opens: 1"):
            call_command("rekey_two_step")
        assert f"Players moved to the present key: {moved}." in capsys.readouterr().out
    for code in (phone.code, phone.recovery_codes[0]):
        visitor = Visitor()
        give(visitor, sign_in(visitor, "owner"), code)
        assert signed_in_as(visitor) == "owner"
    call_command("clear_two_step", "--unreadable")
    call_command("rekey_two_step")
    assert {row.user for row in Authenticator.objects.all()} == {owner.user, outsider.user}
