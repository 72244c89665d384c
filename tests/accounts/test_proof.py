"""An open browser is not enough to take an account, and its owner hears of every change."""

import re

import pytest
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount

from accounts.models import User
from tests.accounts.steps import (
    NEW_PASSWORD,
    address_of,
    ask_for_reset,
    change_address,
    choose_password,
    notices_on,
    submit,
)
from tests.support.clients import PASSWORD, Visitor

ADDRESS = "owner@example.com"
NEW_PASSWORDS = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


@pytest.fixture
def left_open(owner, mailbox):
    owner.user.confirm_address()
    return Visitor(owner.user, proved=False)


@pytest.fixture
def google_only(db, mailbox):
    user = User.objects.create_user("owner", ADDRESS)
    user.confirm_address()
    return Visitor(user, proved=False)


def give_password(visitor, path, password=PASSWORD):
    return submit(visitor, address_of(visitor.get(path, follow=True)), password=password)


def give_code(visitor, path, mailbox, spell=str):
    form = address_of(submit(visitor, address_of(visitor.get(path, follow=True)), recipient=ADDRESS))
    return submit(visitor, form, code=spell(re.search(r"^[A-Z0-9-]{6,}", mailbox.text_for(ADDRESS), re.M)[0]))


@pytest.mark.parametrize("page", ["email", "3rdparty", "data", "export"])
def test_a_guarded_page_asks_for_the_password_first(left_open, page):
    path = f"/accounts/{page}/"
    assert "That is not your password." in give_password(left_open, path, "wrong").text
    assert left_open.get(path).status_code == 302
    assert address_of(give_password(left_open, path)) == path.replace("export", "data")
    assert left_open.get(path).status_code == 200


def test_the_proof_lapses(owner, settings):
    settings.ACCOUNT_REAUTHENTICATION_TIMEOUT = 0
    assert "Confirm that it is you" in owner.get("/accounts/email/", follow=True).text


def test_what_a_stranger_sent_is_not_done_when_the_owner_next_gives_proof(left_open, mailbox):
    link = SocialAccount.objects.create(user=left_open.user, provider="google", uid="1")
    submit(left_open, "/accounts/3rdparty/", account=link.pk)
    assert "Confirm that it is you" in change_address(left_open, "thief@example.com").text
    give_password(left_open, "/accounts/email/")
    assert (EmailAddress.objects.get().email, SocialAccount.objects.get(), mailbox.mails) == (ADDRESS, link, [])


def test_a_player_with_only_google_sets_a_password_after_a_mailed_code(google_only, mailbox):
    def full_width(code):
        return "".join(chr(ord(character) + 0xFEE0) for character in code)

    submit(google_only, "/accounts/password/set/", **NEW_PASSWORDS)
    give_code(google_only, "/accounts/password/set/", mailbox, full_width)
    assert not User.objects.get().has_usable_password()
    submit(google_only, "/accounts/password/set/", **NEW_PASSWORDS)
    assert User.objects.get().check_password(NEW_PASSWORD)
    assert mailbox.subjects_for(ADDRESS) == ["Confirm that it is you", "A password was set for your account"]


def test_a_player_with_only_google_deletes_by_a_mailed_code_and_their_name(google_only, mailbox):
    assert "Mail me a code" in submit(google_only, "/accounts/delete/", proof="owner").text
    assert "not the code" in give_code(google_only, "/accounts/delete/", mailbox, lambda code: "wrong").text
    give_code(google_only, "/accounts/delete/", mailbox)
    assert "not your name" in submit(google_only, "/accounts/delete/", proof="other").text
    assert "has been deleted" in submit(google_only, "/accounts/delete/", proof=" Ｏｗｎｅｒ\u200b").text
    assert mailbox.subjects_for(ADDRESS)[-1] == "Your account was deleted"


def test_a_code_that_cannot_be_sent_is_not_asked_for(google_only, mailbox):
    mailbox.stop()
    page = submit(google_only, "/accounts/reauthenticate/code/", recipient=ADDRESS)
    assert (page.redirect_chain, "could not send" in page.text) == ([], True)


def test_a_player_with_no_means_of_proof_is_shown_the_way_to_one(google_only):
    EmailAddress.objects.update(verified=False)
    assert 'href="/accounts/password/reset/"' in google_only.get("/accounts/email/").text


def test_the_old_address_hears_of_a_change_in_the_accounts_language(owner, mailbox):
    owner.post("/preferences/", {"language": "ja"})
    change_address(owner, "new@example.com")
    assert mailbox.subjects_for(ADDRESS) == []
    Visitor().post(mailbox.link_for("new@example.com"))
    assert mailbox.link_for(ADDRESS) == "http://testserver/contact/"
    assert '<html lang="ja">' in mailbox.mails[-1].get_body(["html"]).get_content()


def test_a_new_password_is_told_and_cancels_a_change_of_address(owner, mailbox):
    change_address(owner, "thief@example.com")
    wrong = submit(owner, "/accounts/password/change/", oldpassword="wrong", **NEW_PASSWORDS)
    assert "That is not your password." in wrong.text
    submit(owner, "/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORDS)
    assert "expired" in Visitor().post(mailbox.link_for("thief@example.com")).text
    ask_for_reset(Visitor(), ADDRESS)
    choose_password(Visitor(), mailbox.link_for(ADDRESS), PASSWORD)
    assert mailbox.subjects_for(ADDRESS) == [
        "Your password was changed",
        "Reset your password",
        "Your password was reset",
    ]


def test_a_notice_that_cannot_be_sent_neither_undoes_nor_hides_the_change(owner, mailbox, caplog):
    change_address(owner, "new@example.com")
    mailbox.stop()
    assert notices_on(owner.post(mailbox.link_for("new@example.com"), follow=True)) == ["Your address is confirmed."]
    page = submit(owner, "/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORDS)
    assert notices_on(page) == ["Password successfully changed."]
    user = User.objects.get()
    assert (user.email, user.check_password(NEW_PASSWORD)) == ("new@example.com", True)
    assert caplog.text.count("Mail could not be sent") == 2


def test_a_superusers_open_browser_changes_no_account(staff, owner, mailbox):
    left_open, page = Visitor(staff.user, proved=False), f"/admin/accounts/user/{owner.user.pk}/"
    before = list(User.objects.values())
    for path, form in [
        (f"{page}password/", NEW_PASSWORDS | {"usable_password": "true"}),
        (f"{page}change/", {"username": "owner", "email": "thief@example.com", "is_superuser": "on"}),
        (f"{page}delete/", {"post": "yes"}),
        ("/admin/accounts/user/", {"action": "delete_selected", "_selected_action": owner.user.pk, "post": "yes"}),
        ("/admin/auth/group/add/", {"name": "Thieves"}),
    ]:
        assert "Confirm that it is you" in left_open.post(path, form, follow=True).text, path
    assert left_open.post("/admin/password_change/").url == "/accounts/password/change/"
    assert list(User.objects.values()) == before


def test_a_player_is_told_when_staff_change_their_password_or_address(transactional_db, staff, owner, mailbox):
    page = f"/admin/accounts/user/{owner.user.pk}/"
    staff.post(f"{page}password/", NEW_PASSWORDS | {"usable_password": "true"})
    staff.post(f"{page}change/", {"username": "owner", "email": "new@example.com", "is_active": "on"})
    assert mailbox.subjects_for(ADDRESS) == ["Your password was changed", "Your e-mail address was changed"]


def test_a_new_password_does_not_undo_a_suspension_made_while_it_was_hashed(owner):
    User.objects.update(is_active=False)
    get_adapter().set_password(owner.user, NEW_PASSWORD)
    assert not User.objects.get().is_active
