"""Between signing up and confirming: the waiting page, the guest's games, and what others see."""

import pytest

from accounts.closing import close_account
from accounts.models import Friendship, User
from tests.accounts.steps import address_of, change_address, notices_on, register, sign_in, signed_in_as, submit
from tests.support.clients import Visitor, miss

pytestmark = pytest.mark.usefixtures("mailbox")

ADDRESS, TYPO, TAKEN = "sakura@example.com", "sakura@exmaple.com", "owner@example.com"
WAITING = "/accounts/confirm-email/"


def games_of(name):
    return {seat.game for seat in User.objects.get(username=name).seats.all()}


def test_the_games_come_along_when_another_browser_confirms(guest, mailbox):
    before = guest.start("daily")
    register(guest)
    guest.guess(before, before.answer)
    meanwhile, mail_app = guest.start(), Visitor()
    mail_app.post(mailbox.link_for(ADDRESS))
    assert games_of("sakura") == {before, meanwhile}
    sign_in(mail_app, "sakura")
    assert mail_app.get("/players/sakura/").context["streak"] == 1


def test_a_first_game_played_while_waiting_comes_along_when_staff_confirm(guest):
    register(guest)
    game = guest.start()
    User.objects.get().confirm_address()
    sign_in(Visitor(), "sakura")
    assert games_of("sakura") == {game}


def test_a_sign_up_that_is_erased_leaves_the_guest_their_games(guest, owner):
    game = guest.start()
    register(guest)
    close_account(User.objects.get(username="sakura"))
    assert guest.guess(game, miss(game)).status_code == 200


def test_someone_else_who_signs_in_at_that_browser_does_not_take_the_games(guest, owner, mailbox):
    owner.user.confirm_address()
    game = guest.start()
    register(guest)
    sign_in(guest, "owner")
    Visitor().post(mailbox.link_for(ADDRESS))
    assert (games_of("sakura"), games_of("owner")) == ({game}, set())


def test_of_a_guests_two_sign_ups_the_one_that_is_confirmed_gets_the_games(guest, mailbox):
    game = guest.start()
    register(guest, "first", TYPO)
    register(guest, "second")
    Visitor().post(mailbox.link_for(ADDRESS))
    Visitor().post(mailbox.link_for(TYPO))
    assert (games_of("first"), games_of("second")) == (set(), {game})


def test_nobody_can_see_or_reach_an_account_until_it_is_confirmed(guest, owner, mailbox):
    def reached():
        owner.post("/friends/change/", {"action": "request", "player": "sakura"})
        pages = [owner.get(path).status_code == 200 for path in ("/players/sakura/", "/report/sakura/")]
        return [*pages, bool(owner.get("/friends/?q=sak").context["found"]), Friendship.objects.exists()]

    register(guest)
    assert not any(reached())
    Visitor().post(mailbox.link_for(ADDRESS))
    assert all(reached())


@pytest.mark.parametrize("mistakes", [[TYPO], [TAKEN], [TYPO, TAKEN]])
def test_a_wrong_address_is_shown_and_corrected_alike_whether_or_not_it_has_an_account(guest, owner, mailbox, mistakes):
    game = guest.start()
    page = register(guest, email=mistakes[0], next="/arena/")
    for address in mistakes[1:]:
        page = submit(guest, address_of(page), email=address)
    assert f'<b translate="no">{mistakes[-1]}</b>' in page.text
    assert notices_on(page) == ["We have sent the e-mail."]
    assert 'href="/accounts/login/?next=%2Farena%2F"' in page.text.partition("<main")[2]
    submit(guest, address_of(page), email=ADDRESS)
    assert address_of(guest.post(mailbox.link_for(ADDRESS), follow=True)) == "/arena/"
    assert (signed_in_as(guest), games_of("sakura")) == ("sakura", {game})
    assert set(User.objects.values_list("username", "email")) == {("owner", TAKEN), ("sakura", ADDRESS)}
    assert signed_in_as(sign_in(Visitor(), ADDRESS).client) == "sakura"


def test_a_correction_ends_the_link_that_went_astray(guest, mailbox):
    register(guest, email=TYPO)
    assert "valid email" in submit(guest, WAITING, email="sakura").text
    submit(guest, WAITING, email=ADDRESS)
    assert "expired" in Visitor().post(mailbox.link_for(TYPO)).text


def test_the_waiting_page_cannot_change_an_address_that_has_been_confirmed(guest, mailbox):
    register(guest)
    Visitor().post(mailbox.link_for(ADDRESS))
    assert notices_on(submit(guest, WAITING, email=TYPO)) == ["Your address is confirmed."]
    assert (User.objects.get().email, signed_in_as(guest)) == (ADDRESS, None)


def test_a_waiting_page_left_open_asks_for_the_password_before_a_correction(guest, settings):
    register(guest, email=TYPO)
    settings.ACCOUNT_LOGIN_TIMEOUT = -1
    assert "Nothing was sent" in submit(guest, WAITING, email="thief@example.com").text
    del settings.ACCOUNT_LOGIN_TIMEOUT
    assert TYPO in sign_in(guest, "sakura").text
    submit(guest, WAITING, email=ADDRESS)
    assert User.objects.get().email == ADDRESS


@pytest.mark.parametrize("address", [ADDRESS, TAKEN])
def test_the_fourth_mail_in_three_minutes_is_not_said_to_be_sent(guest, owner, mailbox, address):
    pages = [register(guest, email=address), *(submit(guest, WAITING) for _ in range(3))]
    assert ["We have sent" in page.text for page in pages] == [True, True, True, False]
    assert ("We sent no new e-mail" in pages[-1].text, len(mailbox.mails)) == (True, 3)


@pytest.mark.parametrize(
    ("command", "reply", "words"),
    [
        ("RCPT", "550 5.1.1 No such user", "refused that address"),
        ("RCPT", "451 4.7.1 Greylisted", "try again in a few minutes"),
        ("DATA", "550 5.7.1 Sender rejected", "try again in a few minutes"),
    ],
)
def test_a_refusal_by_the_mail_server_is_told_and_logged(owner, mailbox, caplog, command, reply, words):
    mailbox.refusals[command] = reply
    for page in (register(Visitor()), register(Visitor(), "other", TAKEN), change_address(owner, TYPO)):
        [notice] = notices_on(page)
        assert words in notice
        assert 'name="email"' in page.text
    assert caplog.text.count(f"{reply[:3]} '{reply[4:]}'") == 3


def test_the_log_never_holds_the_mail_password(guest, mailbox, settings, caplog):
    settings.EMAIL_HOST_PASSWORD = "hunter2"
    mailbox.refusals["DATA"] = "535 Bad password hunter2"
    register(guest)
    assert "535 'Bad password ***'" in caplog.text
