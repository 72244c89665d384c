"""With two-step sign-in on, every way in asks for a code, and takes each code once."""

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.core.cache import cache

from accounts.models import User
from tests.accounts.steps import address_of, ask_for_reset, choose_password, notices_on, sign_in, signed_in_as, submit
from tests.accounts.two_step import SECOND_STEP, WRONG, Phone, code_of, give
from tests.base import junk
from tests.support.clients import PASSWORD, Visitor

ADDRESS = "owner@example.com"
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


@pytest.fixture
def phone(owner):
    owner.user.confirm_address()
    return Phone(owner.user)


def by_password(visitor, mailbox):
    return sign_in(visitor, "owner", next="/arena/")


def by_reset(visitor, mailbox):
    ask_for_reset(visitor, ADDRESS, next="/arena/")
    return choose_password(visitor, mailbox.link_for(ADDRESS))


def by_confirmation(visitor, mailbox):
    EmailAddress.objects.update(verified=False)
    sign_in(visitor, "owner", next="/arena/")
    return submit(visitor, mailbox.link_for(ADDRESS))


def by_the_admins_page(visitor, mailbox):
    return submit(
        visitor, address_of(visitor.get("/admin/login/?next=/arena/", follow=True)), login="owner", password=PASSWORD
    )


def enter(code, name="owner"):
    """Signs in from a new browser. Gives who is then signed in, and the page."""
    visitor = Visitor()
    page = give(visitor, sign_in(visitor, name), code)
    return signed_in_as(visitor), page.text


@pytest.mark.parametrize("way_in", [by_password, by_reset, by_confirmation, by_the_admins_page])
def test_every_way_in_asks_for_a_code_and_keeps_the_destination_and_the_games(guest, owner, phone, mailbox, way_in):
    game = guest.start()
    page = way_in(guest, mailbox)
    assert (page.wsgi_request.path, signed_in_as(guest), owner.user.seats.count()) == (SECOND_STEP, None, 0)
    page = give(guest, page, WRONG)
    assert ("That code is not right" in page.text, signed_in_as(guest)) == (True, None)
    page = give(guest, page, phone.code)
    assert (address_of(page), signed_in_as(guest), owner.user.seats.get().game) == ("/arena/", "owner", game)


def test_a_code_means_the_same_however_it_is_typed(phone):
    for code, gap in zip(phone.recovery_codes, [" ", "-", "ー", "\u3000", "−"], strict=False):
        assert enter(f" {code[:4]}{gap}{code[4:].translate(FULL_WIDTH)}\u200b")[0] == "owner"
    assert enter(" ".join(phone.code.translate(FULL_WIDTH)))[0] == "owner"


def test_a_code_works_once_even_in_a_process_that_shares_no_cache(phone):
    first, second = phone.code, code_of(phone.key, periods_on=1)
    assert enter(first)[0] == enter(second)[0] == "owner"
    cache.clear()
    who, page = enter(second.translate(FULL_WIDTH))
    assert (who, "That code has been used" in page) == (None, True)
    assert enter(first)[0] is None


def test_a_recovery_code_works_once_and_its_owner_is_told(phone, mailbox):
    assert "You have 9 recovery codes left" in enter(phone.recovery_codes[3])[1]
    assert enter(phone.recovery_codes[3])[0] is None
    assert mailbox.subjects_for(ADDRESS) == ["One of your recovery codes was used"]
    User.objects.update(language="ko")
    page = enter(phone.recovery_codes[4])[1]
    assert ("복구 코드" in page, "recovery codes left" in page) == (True, False)


@pytest.mark.parametrize("limit", ["two_step_codes", "two_step_codes_a_day"])
def test_tries_are_limited_for_the_account_and_not_for_its_address(phone, outsider, settings, limit):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {limit: (2, 600)}
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login_failed": "2/m/ip"}
    enter(WRONG), enter(WRONG)
    who, page = enter(phone.code)
    assert (who, "Try again in 10 minutes" in page) == (None, True)
    assert enter(Phone(outsider.user).code, "outsider")[0] == "outsider"


def test_a_player_suspended_before_or_between_the_steps_gets_the_usual_page(guest, phone):
    page = sign_in(guest, "owner")
    User.objects.update(is_active=False)
    assert address_of(give(guest, page, phone.code)) == address_of(sign_in(Visitor(), "owner")) == "/accounts/inactive/"
    assert "_auth_user_id" not in guest.session


@pytest.mark.parametrize("overtaken", ["late", "cleared", "new password", "deleted"])
def test_a_step_that_is_overtaken_says_so_and_keeps_the_destination(guest, owner, phone, settings, overtaken):
    page = sign_in(guest, "owner", next="/arena/")
    {
        "late": lambda: setattr(settings, "ACCOUNT_LOGIN_TIMEOUT", -1),
        "cleared": Authenticator.objects.all().delete,
        "new password": lambda: User.objects.update(password="other"),
        "deleted": owner.user.delete,
    }[overtaken]()
    page = give(guest, page, phone.code)
    assert address_of(page) == "/accounts/login/?next=%2Farena%2F"
    assert notices_on(page) == ["This step has expired. Please start again."]


def test_someone_else_can_sign_in_at_a_browser_that_waits_for_a_code(guest, phone, outsider):
    sign_in(guest, "owner")
    sign_in(guest, "outsider")
    assert signed_in_as(guest) == "outsider"


def test_junk_signs_nobody_in(guest, phone, settings):
    settings.RATE_LIMITS_ON = False
    sign_in(guest, "owner")
    texts = [text.encode(errors="replace").decode() for text in junk.NASTY_TEXT]
    for form in [{}, {"credential": "{}"}, {"code": "- -"}, *({"code": text} for text in texts)]:
        assert guest.post(SECOND_STEP, form).status_code in (200, 400, 413)
    assert signed_in_as(guest) is None
