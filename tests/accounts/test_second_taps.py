"""A form that is sent twice acts once, and the second answer, which is the one that the browser shows, is right."""

import pytest
from django.core.signals import request_started

from accounts.models import Report, User
from hitblow_site.pages.models import Message
from tests.accounts.steps import notices_on, register, signed_in_as
from tests.support.clients import PASSWORD, Visitor
from tests.support.waiting import race

SIGN_UP = {"username": "sakura", "email": "sakura@example.com", "password1": PASSWORD}


@pytest.fixture
def tap_twice(transactional_db, mailbox):
    def tap_twice(visitor, path, form):
        """The second tap is made while the first waits for the mail server. Gives the second's page."""
        dropped = Visitor()
        dropped.cookies.update(visitor.cookies)
        mailbox.arrived.clear()
        mailbox.may_answer.clear()

        def second_tap():
            assert mailbox.arrived.wait(20)
            request_started.connect(let_the_server_answer)
            return visitor.post(path, form, follow=True)

        def let_the_server_answer(**kwargs):
            mailbox.may_answer.set()

        first, second = race(lambda: dropped.post(path, form), second_tap)
        request_started.disconnect(let_the_server_answer)
        assert (first.status_code, second.status_code) == (302, 200)
        return second

    return tap_twice


def test_sign_up(tap_twice, guest, mailbox):
    game = guest.start()
    assert notices_on(tap_twice(guest, "/accounts/signup/", SIGN_UP)) == ["We have sent the e-mail."]
    assert (User.objects.count(), len(mailbox.mails)) == (1, 1)
    guest.post(mailbox.link_for(SIGN_UP["email"]))
    assert (signed_in_as(guest), User.objects.get().seats.get().game) == ("sakura", game)


def test_the_second_tap_does_not_claim_a_mail_that_the_first_failed_to_send(tap_twice, guest, mailbox):
    mailbox.refusals["DATA"] = "451 Later"
    [notice] = notices_on(tap_twice(guest, "/accounts/signup/", SIGN_UP))
    assert "could not send" in notice


def test_sign_up_without_mail(transactional_db):
    taps = [Visitor(), Visitor()]
    race(*(lambda tap=tap: tap.post("/accounts/signup/", SIGN_UP) for tap in taps))
    assert [signed_in_as(tap) for tap in taps] == ["sakura", "sakura"]


def test_another_password_is_no_second_tap(guest):
    guest.post("/accounts/signup/", SIGN_UP)
    assert "That name is taken" in Visitor().post("/accounts/signup/", SIGN_UP | {"password1": "other horse 1"}).text


def test_send_it_again(tap_twice, guest, mailbox):
    register(guest)
    assert notices_on(tap_twice(guest, "/accounts/confirm-email/", {})) == ["We have sent the e-mail."]
    assert len(mailbox.mails) == 2


def test_reset(tap_twice, guest, owner, mailbox):
    assert "a link is on its way" in tap_twice(guest, "/accounts/password/reset/", {"email": owner.user.email}).text
    assert len(mailbox.mails) == 1


def test_change_of_address(tap_twice, owner, mailbox):
    page = tap_twice(owner, "/accounts/email/", {"email": "new@example.com", "action_add": ""})
    assert (notices_on(page), len(mailbox.mails)) == (["We have sent the e-mail."], 1)


def test_a_change_that_is_cancelled_and_at_once_asked_for_again_gets_a_link_that_works(owner, mailbox):
    for action in ("action_add", "action_remove", "action_add"):
        owner.post("/accounts/email/", {"email": "new@example.com", action: ""})
    owner.post(mailbox.link_for("new@example.com"))
    assert User.objects.get().email == "new@example.com"


def test_contact(tap_twice, guest, staff, mailbox):
    assert "has reached us" in tap_twice(guest, "/contact/", {"email": "a@example.com", "text": "Hello"}).text
    assert (Message.objects.count(), len(mailbox.mails)) == (1, 1)


def test_report(owner, outsider, friend):
    for reporter in (owner, owner, friend):
        assert "Thank you" in reporter.post("/report/outsider/", {"reason": "name"}, follow=True).text
    assert Report.objects.count() == 2
