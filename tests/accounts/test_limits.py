from accounts import hashers
from accounts.models import Friendship, Report, User
from hitblow_site.base.web.slow_work import SlowPool
from tests.accounts.steps import ask_for_reset, register, sign_in, signed_in_as
from tests.support.clients import PASSWORD, Visitor
from tests.support.staff import appoint


def test_five_wrong_passwords_lock_that_name_and_no_other(guest, owner, outsider):
    for _ in range(5):
        sign_in(guest, "owner", "wrong")
    assert "Too many attempts" in sign_in(guest, "ＯＷＮＥＲ").text
    sign_in(guest, "outsider")
    assert signed_in_as(guest) == "outsider"


def test_the_admin_has_no_login_form_of_its_own_to_escape_the_limit(guest, staff, outsider):
    credentials = {"username": "staff", "password": PASSWORD}
    assert guest.post("/admin/login/", credentials).url.startswith("/accounts/login/")
    appoint(outsider, "Moderators").post("/admin/login/", credentials)
    assert (signed_in_as(guest), signed_in_as(outsider)) == (None, "outsider")


def test_resets_are_limited_alike_for_known_and_unknown_addresses(guest, owner):
    for address in ("owner@example.com", "nobody@example.com"):
        pages = [ask_for_reset(guest, address) for _ in range(6)]
        assert [page.status_code for page in pages] == [200] * 5 + [429]
        assert "Too many attempts" in pages[-1].text


def test_sign_ups_are_limited(db, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "1/10m/ip"}
    register(Visitor())
    assert "Too many attempts" in register(Visitor(), "other", "other@example.com").text
    assert User.objects.count() == 1


def test_cancelling_a_friend_request_does_not_earn_another(owner, outsider, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"friend_requests": (1, 3600)}
    for action in ("request", "remove", "request"):
        page = owner.post("/friends/change/", {"action": action, "player": "outsider"}, follow=True)
    assert "Try again in 60 minutes" in page.text
    assert not Friendship.objects.exists()


def test_a_report_over_the_limit_is_refused_and_its_text_kept(owner, outsider):
    for number in range(11):
        page = owner.post("/report/outsider/", {"reason": "other", "details": f"A long story, part {number}"})
    assert "Try again in 60 minutes" in page.text
    assert "A long story" in page.text
    assert Report.objects.count() == 10


def test_the_deletion_form_is_no_way_to_guess_a_password(owner):
    for _ in range(5):
        owner.post("/accounts/delete/", {"proof": "wrong"})
    assert owner.post("/accounts/delete/", {"proof": PASSWORD}).status_code == 429


def test_a_password_that_the_site_was_too_busy_to_check_is_not_a_failed_attempt(guest, owner, settings, monkeypatch):
    settings.PASSWORD_HASHERS = ["accounts.hashers.PooledHasher", *settings.PASSWORD_HASHERS]
    form = {"login": "owner", "password": PASSWORD}
    with monkeypatch.context() as full:
        full.setattr(hashers, "HASHING", SlowPool("full", threads=1, backlog=-1))
        assert {guest.post("/accounts/login/", form).status_code for _ in range(6)} == {503}
    assert guest.post("/accounts/login/", form).status_code == 302
