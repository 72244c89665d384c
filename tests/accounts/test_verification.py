import pytest
from django.db import connection
from django.db.models import F

from accounts import jobs
from accounts.models import User
from tests.accounts.steps import address_of, ask_for_reset, change_address, notices_on, register, sign_in, signed_in_as
from tests.support.clients import PASSWORD, Visitor

ADDRESS = "sakura@example.com"


def address_now(visitor):
    return User.objects.get(pk=visitor.user.pk).email


def test_the_link_signs_in_and_leads_on_with_the_guests_games(guest, mailbox):
    game = guest.start()
    assert "Check your e-mail" in register(guest, next="/arena/").text
    assert signed_in_as(guest) is None
    page = guest.post(mailbox.link_for(ADDRESS), follow=True)
    assert (signed_in_as(guest), address_of(page)) == ("sakura", "/arena/")
    assert User.objects.get().seats.get().game == game


def test_in_another_browser_the_link_asks_for_the_password_and_keeps_the_destination(guest, mailbox):
    register(guest, next="/arena/")
    page = Visitor().post(mailbox.link_for(ADDRESS), follow=True)
    assert address_of(page) == "/accounts/login/?next=%2Farena%2F"
    sign_in(guest, "sakura")
    assert signed_in_as(guest) == "sakura"


def test_the_link_carries_no_destination_off_the_site(guest, mailbox):
    register(guest, next="https://example.org/")
    assert "example.org" not in mailbox.link_for(ADDRESS)


def test_a_mail_scanner_does_not_use_the_link_up_but_the_player_does(guest, mailbox):
    register(guest)
    link = mailbox.link_for(ADDRESS)
    assert [Visitor().get(link).context["can_confirm"] for _ in range(2)] == [True, True]
    guest.post(link)
    assert "expired or was already used" in Visitor().get(link).text
    assert "expired or was already used" in guest.post(link).text


def test_the_link_expires_and_signing_in_sends_another(guest, mailbox, settings):
    register(guest)
    settings.ACCOUNT_EMAIL_CONFIRMATION_EXPIRE_DAYS = -1
    assert "expired or was already used" in guest.get(mailbox.link_for(ADDRESS)).text
    sign_in(guest, "sakura")
    assert (signed_in_as(guest), len(mailbox.mails)) == (None, 2)


@pytest.mark.parametrize("mail_is_up", [True, False])
def test_signing_up_does_not_reveal_a_taken_address(owner, mailbox, mail_is_up):
    if not mail_is_up:
        mailbox.stop()
    taken, free = register(Visitor(), "one", "owner@example.com"), register(Visitor(), "two")
    assert taken.redirect_chain == free.redirect_chain
    assert notices_on(taken) == notices_on(free)
    assert not User.objects.filter(username="one").exists()


@pytest.mark.parametrize("address", ["owner@example.com", ADDRESS])
def test_a_slow_mail_server_holds_no_transaction_or_connection(transactional_db, owner, mailbox, address):
    ours, held = connection.cursor().db, []

    async def note(*args):
        held.append(ours.connection)
        return "250 OK"

    mailbox.handle_DATA = note
    register(Visitor(), email=address)
    assert held == [None]


def test_however_often_mail_fails_the_first_try_after_it_returns_works(guest, mailbox):
    mailbox.stop()
    assert "could not send" in register(guest, next="/arena/").text
    for _ in range(4):
        assert "could not send" in sign_in(guest, "sakura", next="/arena/").text
    mailbox.start()
    sign_in(guest, "sakura", next="/arena/")
    assert address_of(guest.post(mailbox.link_for(ADDRESS), follow=True)) == "/arena/"
    assert signed_in_as(guest) == "sakura"


@pytest.mark.parametrize("verified", [True, False])
def test_an_address_changes_only_once_the_new_one_is_confirmed(owner, mailbox, verified):
    if verified:
        owner.user.confirm_address()
    change_address(owner, "typo@example.com")
    assert 'It changes to <span translate="no">new@example.com' in change_address(owner, "New@example.com").text
    owner.post("/accounts/email/", {"email": "new@example.com", "action_primary": ""})
    owner.post(mailbox.link_for("typo@example.com"))
    assert address_now(owner) == "owner@example.com"
    owner.post(mailbox.link_for("new@example.com"))
    assert address_now(owner) == "new@example.com"
    assert "is not right" in sign_in(Visitor(), "owner@example.com").text


def test_a_change_can_be_cancelled_but_the_address_cannot_be_removed(owner):
    assert "printed in the server’s console" in change_address(owner, "new@example.com").text
    for email in ("new@example.com", "owner@example.com"):
        page = owner.post("/accounts/email/", {"email": email, "action_remove": ""}, follow=True)
    assert "It changes to" not in page.text
    assert address_now(owner) == "owner@example.com"


def test_a_change_can_be_sent_again_after_mail_was_down(owner, mailbox):
    mailbox.stop()
    assert "could not send" in change_address(owner, "new@example.com").text
    mailbox.start()
    owner.post("/accounts/email/", {"email": "new@example.com", "action_send": ""})
    owner.post(mailbox.link_for("new@example.com"))
    assert address_now(owner) == "new@example.com"


def test_nobody_changes_to_another_accounts_address(owner, outsider, mailbox):
    change_address(owner, "outsider@example.com")
    assert "already uses" in owner.post(mailbox.link_for("outsider@example.com"), follow=True).text
    assert address_now(owner) == "owner@example.com"


def test_a_mistyped_change_gives_the_stranger_no_reset_and_does_not_bar_them(guest, owner, mailbox):
    change_address(owner, ADDRESS)
    ask_for_reset(guest, ADDRESS)
    assert len(mailbox.mails) == 1
    register(guest)
    guest.post(mailbox.link_for(ADDRESS))
    assert signed_in_as(guest) == "sakura"


def test_a_sign_up_that_is_never_confirmed_frees_its_name_after_a_week(guest, owner, mailbox):
    guest.post("/accounts/signup/", {"username": "typist", "email": "typo@example.com", "password1": PASSWORD})
    jobs.forget_unconfirmed_sign_ups()
    assert User.objects.count() == 2
    User.objects.update(date_joined=F("date_joined") - jobs.UNCONFIRMED_RETENTION)
    jobs.forget_unconfirmed_sign_ups()
    assert User.objects.get() == owner.user
