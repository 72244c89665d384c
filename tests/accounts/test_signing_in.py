import pytest
from django.core.management import CommandError, call_command

from accounts import moderation
from accounts.models import User
from games.daily.models import Daily
from hitblow_site.pages.templatetags.site import site_facts
from tests.accounts.steps import address_of, register, sign_in, signed_in_as
from tests.support.clients import PASSWORD, Visitor, miss
from tests.support.waiting import race


def test_without_mail_signing_up_signs_in_at_once(guest):
    page = register(guest, "さくら", next="/arena/")
    assert (signed_in_as(guest), address_of(page)) == ("さくら", "/arena/")


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"name": "ＯＷＮＥＲ"}, "That name is taken."),
        ({"name": "0wner"}, "looks too much like"),
        ({"name": "admin"}, "staff or the CPU"),
        ({"email": "OWNER@example.com"}, "already uses that e-mail address"),
        ({"email": "nowhere"}, "valid email address"),
        ({"password": "password"}, "too common"),
    ],
)
def test_a_refused_sign_up_says_why(guest, owner, form, reason):
    assert reason in register(guest, **form).text
    assert User.objects.count() == 1


def test_racing_sign_ups_for_one_name_make_one_account(transactional_db):
    pages = race(*(lambda n=n: register(Visitor(), email=f"{n}@example.com") for n in range(3)))
    assert User.objects.count() == 1
    assert sum("taken" in page.text for page in pages) == 2


@pytest.mark.parametrize("login", ["owner", "Owner", "ｏｗｎｅｒ", "owner@example.com", " Owner@Example.com "])
def test_one_signs_in_by_name_or_address(guest, owner, login):
    sign_in(guest, login)
    assert signed_in_as(guest) == "owner"


@pytest.mark.parametrize("login", ["owner", "nobody"])
def test_a_wrong_password_reads_the_same_as_an_unknown_name(guest, owner, login):
    assert "That name or password is not right." in sign_in(guest, login, "wrong").text
    assert signed_in_as(guest) is None


def test_a_room_link_survives_signing_in(guest, owner, friend):
    room = f"/rooms/{owner.send('/api/rooms/').json()['room']}/"
    form = guest.get(room, follow=True)
    assert address_of(sign_in(guest, "friend", next=form.context["redirect_field_value"])) == room


@pytest.mark.parametrize("target", ["https://example.com/", "//example.com/", "/\\example.com", "javascript:alert(1)"])
def test_a_next_that_points_off_the_site_is_ignored(guest, owner, target):
    assert sign_in(guest, "owner", next=target).redirect_chain == [("/", 302)]
    assert register(Visitor(), next=target).redirect_chain == [("/", 302)]
    assert owner.post("/preferences/", {"theme": "dark", "next": target}).url == "/"
    assert owner.post("/accounts/logout/", {"next": target}).url == "/"


def test_a_guests_games_and_streak_come_along(guest):
    puzzle, unfinished = guest.start("daily"), guest.start()
    guest.guess(puzzle, puzzle.answer)
    register(guest)
    assert set(User.objects.get().seats.values_list("game", flat=True)) == {puzzle.pk, unfinished.pk}
    assert guest.get("/players/sakura/").context["streak"] == 1
    assert guest.guess(unfinished, miss(unfinished)).status_code == 200


def test_where_both_played_the_daily_the_accounts_counts(guest, owner):
    lost, won = owner.start("daily"), guest.start("daily")
    owner.resign(lost)
    guest.guess(won, won.answer)
    sign_in(guest, "owner")
    assert owner.user.seats.get(day=Daily.today()).game == lost
    assert owner.user.seats.count() == 2


def test_the_next_person_at_the_browser_gets_none_of_the_games(guest, owner, outsider):
    guest.start()
    sign_in(guest, "owner")
    guest.post("/accounts/logout/")
    sign_in(guest, "outsider")
    assert (owner.user.seats.count(), outsider.user.seats.count()) == (1, 0)


def create_superuser(monkeypatch, name, email):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", interactive=False, username=name, email=email, verbosity=0)


def test_a_new_superuser_signs_in_at_once_where_verification_is_required(guest, mailbox, monkeypatch):
    create_superuser(monkeypatch, "admin", "Admin@example.com")
    assert address_of(sign_in(guest, "admin", next="/admin/")) == "/admin/"
    assert mailbox.mails == []


@pytest.mark.parametrize(("name", "email"), [("0wner", "new@example.com"), ("admin", "Owner@example.com")])
def test_createsuperuser_refuses_what_is_taken_in_one_line(owner, monkeypatch, name, email):
    with pytest.raises(CommandError, match="already"):
        create_superuser(monkeypatch, name, email)


def test_without_credentials_google_is_a_hint_locally_and_absent_in_public(guest, settings):
    assert "set GOOGLE_CLIENT_ID" in guest.get("/accounts/login/").text
    settings.PUBLIC_URL = "http://testserver"
    assert "Google" not in guest.get("/accounts/login/").text


def test_a_player_whose_name_was_reset_is_told_to_use_their_address(guest, owner):
    moderation.force_rename(owner.user)
    assert "sign in with your e-mail address" in sign_in(guest, "owner").text


def test_the_admin_tells_a_player_why_not_and_leads_on_to_signing_in_as_staff(owner):
    page = owner.get("/admin/", follow=True)
    assert (page.status_code, "These pages are for staff" in page.text) == (403, True)
    page = owner.post(page.context["refusal"].way_on.url, follow=True)
    assert address_of(page) == "/accounts/login/?next=%2Fadmin%2F"


def test_a_player_is_turned_away_from_the_admin_in_their_language_and_staff_get_it_in_english(owner, staff):
    korean = {"follow": True, "headers": {"Accept-Language": "ko"}}
    assert '<html lang="ko"' in owner.get("/admin/", **korean).text
    assert '<html lang="en"' in staff.get("/admin/", **korean).text


@pytest.mark.parametrize(
    ("app", "refused"),
    [
        ("Mozilla/5.0 (iPhone) Mobile/15E148 Safari/604.1 KAKAOTALK/10.8.5 (INAPP)", True),
        ("Mozilla/5.0 (iPhone) Mobile/15E148 Safari/605.1 NAVER(inapp; search; 2000; 12.6.4; 15PRO)", True),
        ("Mozilla/5.0 (Linux; Android 14) Chrome/124.0.0.0 Whale/3.3.5.2 Mobile Safari/537.36", False),
        ("Barcelona 339.0.0.19.109 (iPhone15,2; iOS 17_5; ja_JP)", True),
        ("YJApp-IOS jp.co.yahoo.ipn.appli/4.90.0", True),
        ("Twitter for iPhone/10.48", True),
        ("trill_35.1.0 JsSdk/2.0", True),
        ("BytedanceWebview/d8a21c6", True),
        ("Version/17.5 Safari/604.1", False),
    ],
)
def test_the_browsers_that_google_refuses_are_known(guest, app, refused):
    agent = f"Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 {app}"
    assert site_facts({"request": guest.get("/", headers={"User-Agent": agent}).wsgi_request})["in_app"] == refused


def test_a_session_that_the_first_release_made_is_signed_in_until_its_account_is_suspended(owner):
    owner.force_login(owner.user, "allauth.account.auth_backends.AuthenticationBackend")
    assert owner.get("/api/player/").json()["id"] == owner.user.pk
    User.objects.filter(pk=owner.user.pk).update(is_active=False)
    assert owner.get("/api/player/").json()["id"] is None
