import re

import pytest
from django.contrib.staticfiles import finders
from django.test import RequestFactory

from hitblow_site.base.web.errors import server_error
from tests.support.clients import Visitor


@pytest.mark.parametrize("path", ["/privacy/", "/terms/"])
def test_legal_pages_name_the_operator_and_are_linked_from_the_footer_and_sign_up(guest, settings, path):
    settings.OPERATOR_NAME, settings.OPERATOR_ADDRESS = "Example & Co", "1 Example Street"
    assert re.search(r"Example &amp; Co</b>\s+1 Example Street", guest.get(path).text)
    assert guest.get("/").text.count(f'href="{path}"') == 1
    assert guest.get("/accounts/signup/").text.count(f'href="{path}"') == 2


def test_the_privacy_page_gives_the_retention_in_force(guest, settings):
    settings.GUEST_RETENTION /= 3
    assert "erased 30 days after" in guest.get("/privacy/").text


def test_every_error_page_is_our_own_and_says_what_to_do(guest, owner, settings):
    responses = [
        (400, guest.get("/leaderboard/?page=abc"), "whole number"),
        (403, guest.get(owner.start().get_absolute_url()), "sign in"),
        (403, Visitor(enforce_csrf_checks=True).post("/games/new/"), "Reload it"),
        (404, guest.get("/nowhere/"), "Check the link"),
        (405, guest.get("/games/new/"), "start from the home page"),
    ]
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"requests_by_address": (0, 10)}
    responses.append((429, guest.get("/"), "Too fast. Try again in"))
    for status, response, advice in responses:
        assert response.status_code == status
        assert advice in response.text
        assert 'class="logo"' in response.text


def test_the_500_page_needs_no_database():
    response = server_error(RequestFactory().get("/play/"))
    assert (response.status_code, "Try again" in response.text) == (500, True)


def test_every_page_in_the_sitemap_opens_with_a_title_of_its_own_and_a_preview(guest):
    assert "Sitemap: http://testserver/sitemap.xml" in guest.get("/robots.txt").text
    pages = [guest.get(url).text for url in re.findall("<loc>(.*?)</loc>", guest.get("/sitemap.xml").text)]
    assert len({re.search("<title>(.+)</title>", page)[1] for page in pages}) == len(pages) > 10
    assert all('og:image" content="http://testserver/static/images/preview.png"' in page for page in pages)


def test_the_icons_exist(guest):
    urls = [icon["src"] for icon in guest.get("/manifest.webmanifest").json()["icons"]]
    for url in [*urls, guest.get("/favicon.ico").url, "/static/images/preview.png"]:
        assert finders.find(url.removeprefix("/static/"))
