"""allauth's Google provider, with its endpoints pointed at a mock OpenID provider on loopback."""

import re
from urllib.parse import parse_qs, urlsplit

import oidc_provider_mock
import pytest
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from playwright.sync_api import expect
from werkzeug import Response

from accounts.models import User
from games.matches import rooms
from tests.accounts.two_step import code_of
from tests.browser.board import button
from tests.support.clients import PASSWORD, Visitor
from tests.support.server import Server
from tests.support.waiting import until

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
    def through_google(page):
        button(page, "Continue with Google").click()
        page.wait_for_url(f"{provider}/**")
        button(page, "xyz").first.click()

    return through_google


def sign_up_by_google(page, through_google, name="さくら"):
    through_google(page)
    page.get_by_label("Name").fill(name)
    button(page, "Sign up").click()


def give_password(page):
    expect(page.get_by_role("heading", name="Confirm that it is you")).to_be_visible()
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Continue").click()
    expect(page.get_by_role("heading", name="Linked Google account")).to_be_visible()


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


def test_the_same_address_makes_no_second_account_and_the_pages_advice_works(open_page, through_google, server):
    Visitor().post("/accounts/signup/", {"username": "first", "email": "xyZ@example.com", "password1": PASSWORD})
    User.objects.get().confirm_address()
    page = open_page("/accounts/3rdparty/")
    through_google(page)
    expect(page.get_by_text("An account with this address already exists")).to_be_visible()
    assert not SocialAccount.objects.exists()

    page.get_by_label("E-mail or name").fill("first")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    give_password(page)
    through_google(page)
    expect(page.get_by_text("Your Google account is linked.")).to_be_visible()
    until(lambda: "A Google account was linked to your account" in server.output)

    elsewhere = open_page("/accounts/settings/")
    through_google(elsewhere)
    expect(elsewhere.get_by_label("Name")).to_have_value("first")
    assert User.objects.count() == 1

    page.goto("/accounts/3rdparty/")
    button(page, "Unlink").click()
    expect(page.get_by_text("Your Google account is unlinked.")).to_be_visible()
    until(lambda: "A Google account was unlinked from your account" in server.output)


def test_a_stranger_at_an_open_browser_links_nothing_even_once_the_owner_gives_proof(open_page, through_google, owner):
    page = open_page("/accounts/google/login/?process=connect", Visitor(owner.user, proved=False))
    through_google(page)
    give_password(page)
    assert not SocialAccount.objects.exists()


def test_without_mail_a_player_with_only_google_gives_proof_by_going_there_again(open_page, through_google):
    user = User.objects.create_user("さくら", CLAIMS["email"])
    user.confirm_address()
    SocialAccount.objects.create(user=user, provider="google", uid="xyz")
    page = open_page("/accounts/data/", Visitor(user, proved=False))
    through_google(page)
    with page.expect_download():
        page.get_by_role("link", name="Download my data").click()


def test_a_player_with_only_google_turns_on_two_step_sign_in_and_is_then_asked_for_a_code(open_page, through_google):
    user = User.objects.create_user("さくら", CLAIMS["email"])
    user.confirm_address()
    SocialAccount.objects.create(user=user, provider="google", uid="xyz")
    page = open_page("/accounts/2fa/", Visitor(user, proved=False))
    page.get_by_role("link", name="Set it up").click()
    through_google(page)
    link = page.get_by_role("link", name="Open the app on this device").get_attribute("href")
    [key] = parse_qs(urlsplit(link).query)["secret"]
    expect(button(page, "Copy")).to_have_attribute("data-copy", key)
    page.get_by_label("Code from your app").fill(code_of(key))
    button(page, "Turn on").click()
    with page.expect_download() as download:
        button(page, "Download").click()
    recovery_code = download.value.path().read_text().splitlines()[0]

    elsewhere = open_page("/friends/")
    through_google(elsewhere)
    elsewhere.get_by_label("Code from your app").fill(recovery_code)
    elsewhere.keyboard.press("Enter")
    elsewhere.wait_for_url("**/friends/")


def test_googles_error_page_keeps_the_destination_and_the_log_has_googles_reply(open_page, server):
    page = open_page("/accounts/login/?next=/arena/")
    # The mock's Deny leaves out the state, which Google returns. A wrong code fails as a wrong client secret does.
    for answer in ("error=access_denied", "code=wrong"):
        button(page, "Continue with Google").click()
        page.wait_for_url("**/oauth2/authorize?**")
        [state] = parse_qs(urlsplit(page.url).query)["state"]
        page.goto(f"/accounts/google/login/callback/?state={state}&{answer}")
        expect(page.get_by_role("heading", name="Google did not sign you in")).to_be_visible()
        page.locator("main").get_by_role("link", name="Sign in").click()
        expect(page).to_have_url(re.compile("/accounts/login/.next=%2Farena%2F$"))
    until(lambda: re.search("Google did not sign a player in: .*invalid_grant", server.output))
    assert not User.objects.exists()


def test_inside_line_the_page_offers_e_mail_and_the_real_browser(open_page, owner):
    room = rooms.open_room(owner.user)
    page = open_page(room.get_absolute_url(), user_agent=LINE)
    expect(page.get_by_label("E-mail or name")).to_be_visible()
    expect(button(page, "Continue with Google")).to_have_count(0)
    link = page.get_by_role("link", name="Open in your browser")
    expect(link).to_have_attribute("href", f"?next=%2Frooms%2F{room.code}%2F&openExternalBrowser=1")


def test_a_long_address_wraps_and_one_typed_full_width_gets_past_the_browser(open_page):
    address = "w" * 43 + "@example.com"
    page = open_page("/accounts/signup/", viewport={"width": 320, "height": 640})
    page.get_by_label("Name").fill("sakura")
    page.get_by_label("E-mail address").fill(address.replace("@", "＠").replace(".", "。"))
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign up").click()
    expect(page.get_by_text(address, exact=True)).to_be_visible()
    widths = [page.evaluate("document.documentElement.scrollWidth")]
    user = User.objects.get()
    SocialAccount.objects.create(user=user, provider="google", uid="1", extra_data={"email": address})
    player = Visitor(user)
    player.post("/accounts/email/", {"email": address.replace("w", "m"), "action_add": ""})
    page = open_page("/", player, viewport={"width": 320, "height": 640})
    for path in ("settings", "email", "3rdparty"):
        page.goto(f"/accounts/{path}/")
        widths.append(page.evaluate("document.documentElement.scrollWidth"))
    assert widths == [320] * 4
