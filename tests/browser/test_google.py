"""allauth's Google provider, with its endpoints pointed at a mock OpenID provider on loopback."""

import re

import oidc_provider_mock
import pytest
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from playwright.sync_api import expect
from werkzeug import Response

from accounts.models import User
from tests.browser.board import button
from tests.support.clients import PASSWORD, Visitor
from tests.support.server import Server

LINE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari Line/14.9.0"
CLAIMS = {"email": "xyz@example.com", "email_verified": True, "name": "Real Name"}


def without_style_sheet(application):
    """The mock's pages would fetch theirs from a CDN."""

    def respond(environ, start_response):
        response = Response.from_app(application, environ)
        response.data = re.sub(rb"<link[^>]*>", b"", response.data)
        return response(environ, start_response)

    return respond


@pytest.fixture(scope="module")
def provider():
    with oidc_provider_mock.run_server_in_thread(
        user_claims=[oidc_provider_mock.User(sub="xyz", claims=CLAIMS)]
    ) as mock:
        mock.app = without_style_sheet(mock.app)
        yield f"http://127.0.0.1:{mock.server_port}"


@pytest.fixture(scope="module")
def module_server(django_db_setup, provider):
    """Verification is required, so these tests also show that Google's word for an address is enough."""
    google = {
        "APP": {"client_id": "hitblow", "secret": "secret"},
        "SCOPE": ["openid", "email"],
        "OAUTH_PKCE_ENABLED": True,
        "AUTHORIZE_URL": f"{provider}/oauth2/authorize",
        "ACCESS_TOKEN_URL": f"{provider}/oauth2/token",
        "IDENTITY_URL": f"{provider}/userinfo",
        "CERTS_URL": f"{provider}/jwks",
        "ID_TOKEN_ISSUER": provider,
    }
    policy = settings.CONTENT_SECURITY_POLICY["DIRECTIVES"] | {"form-action": ["'self'", provider]}
    overrides = {
        "SOCIALACCOUNT_PROVIDERS": {"google": google},
        "CONTENT_SECURITY_POLICY": {"DIRECTIVES": policy},
        "ACCOUNT_EMAIL_VERIFICATION": "mandatory",
    }
    with Server(overrides, GOOGLE_CLIENT_ID="hitblow", GOOGLE_CLIENT_SECRET="secret", NO_PROXY="127.0.0.1") as server:
        yield server


@pytest.fixture
def through_google(provider):
    def through_google(page, answer="xyz"):
        button(page, "Continue with Google").click()
        page.wait_for_url(f"{provider}/**")
        button(page, answer).first.click()

    return through_google


def sign_up_by_google(page, through_google, name="さくら"):
    through_google(page)
    page.get_by_label("Name").fill(name)
    button(page, "Sign up").click()


def test_a_newcomer_chooses_a_name_and_arrives_at_the_room_with_their_games(open_page, through_google, guest, owner):
    game, room = guest.start(), owner.send("/api/rooms/").json()["room"]
    page = open_page(f"/rooms/{room}/", guest)
    through_google(page)
    expect(page.get_by_label("Name")).to_be_empty()
    expect(page.get_by_label("E-mail address")).to_be_disabled()
    page.get_by_label("Name").fill("0wner")
    button(page, "Sign up").click()
    expect(page.get_by_text("looks too much like")).to_be_visible()
    page.get_by_label("Name").fill("さくら")
    button(page, "Sign up").click()
    page.wait_for_url(f"**/rooms/{room}/")
    user = User.objects.get(username="さくら")
    assert (user.email, user.seats.get().game) == ("xyz@example.com", game)


def test_a_returning_player_goes_straight_through_and_cannot_unlink_their_only_way_in(open_page, through_google):
    first = open_page("/accounts/signup/?next=/arena/")
    sign_up_by_google(first, through_google)
    first.wait_for_url("**/arena/")
    page = open_page("/accounts/3rdparty/")
    through_google(page)
    button(page, "Unlink").click()
    expect(page.get_by_role("alert")).to_contain_text("no password")
    assert SocialAccount.objects.get().user.username == "さくら"


def test_the_same_address_makes_no_second_account_and_the_pages_advice_works(open_page, through_google):
    Visitor().post("/accounts/signup/", {"username": "first", "email": "xyZ@example.com", "password1": PASSWORD})
    User.objects.get().confirm_address()
    page = open_page("/accounts/3rdparty/")
    through_google(page)
    expect(page.get_by_text("An account with this address already exists")).to_be_visible()
    assert not SocialAccount.objects.exists()

    page.get_by_label("E-mail or name").fill("first")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    expect(page.get_by_role("heading", name="Linked Google account")).to_be_visible()
    through_google(page)
    expect(page.get_by_text("Linked", exact=True)).to_be_visible()

    elsewhere = open_page("/accounts/settings/")
    through_google(elsewhere)
    expect(elsewhere.get_by_label("Name")).to_have_value("first")
    assert User.objects.count() == 1


def test_saying_no_at_google_changes_nothing(open_page, through_google):
    page = open_page("/accounts/login/")
    through_google(page, "Deny")
    expect(page.get_by_role("heading", name="Google did not sign you in")).to_be_visible()
    assert not User.objects.exists()


def test_inside_line_the_page_offers_e_mail_and_the_real_browser(open_page):
    page = open_page("/rooms/012345/", user_agent=LINE)
    expect(page.get_by_label("E-mail or name")).to_be_visible()
    expect(button(page, "Continue with Google")).to_have_count(0)
    link = page.get_by_role("link", name="Open in your browser")
    expect(link).to_have_attribute("href", "?next=%2Frooms%2F012345%2F&openExternalBrowser=1")
