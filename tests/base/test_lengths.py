"""Every text from a client has its length checked before any other work is done on it."""

import re
import unicodedata

import pytest
from django.contrib import admin
from django.forms import BaseForm
from django.test.client import encode_multipart
from django.urls import get_resolver, reverse

from games.matches import room_ids
from hitblow_site.base.web.texts import LONGEST
from tests.pages.test_routes import ROUTES, names, visit  # noqa: F401  (`names` is a fixture)
from tests.support.clients import refusal

WAYS_IN = {
    "path": lambda guest, text: guest.get("/" + text[1:]),
    "query": lambda guest, text: guest.get("/", {"new": ["", text]}),
    "query's name": lambda guest, text: guest.get("/", {text: ""}),
    "header": lambda guest, text: guest.get("/", headers={"X-New": text}),
    "cookie": lambda guest, text: guest.get("/", headers={"Cookie": f"new={text}; other={text}"}),
    "multipart form": lambda guest, text: guest.post("/accounts/login/", {"new": text}),
    "form": lambda guest, text: guest.post("/admin/login/", f"new={text}", "application/x-www-form-urlencoded"),
    "JSON": lambda guest, text: guest.send("/api/games/", mode=text),
}

MARKS = "a" + "\u0301\u0316" * 600
"""Short enough to get in. Normalising such text takes time that grows with the square of its length."""


@pytest.mark.parametrize("send", WAYS_IN.values(), ids=list(WAYS_IN))
def test_each_way_in_has_a_ceiling(guest, send):
    assert send(guest, "a" * LONGEST).status_code != 413
    response = send(guest, "a" * (LONGEST + 1))
    assert (response.status_code, "the limit is 4096 characters" in response.text) == (413, True)


def test_a_refusal_names_the_field_and_costs_no_query(owner, django_assert_num_queries):
    with django_assert_num_queries(0):
        response = owner.get("/api/lobby/", {"colour": "a" * 5000})
    assert (refusal(response), "“colour”" in response.json()["error"]["message"]) == ("too_large", True)


def test_a_request_cannot_choose_a_slow_decoder(guest):
    """Decoding punycode is quadratic too, and would come before any field could be measured."""
    kind, body = "multipart/form-data; boundary=B; charset=punycode", encode_multipart("B", {"text": "Hello"})
    assert guest.generic("POST", "/contact/", body, kind).wsgi_request.POST["text"] == "Hello"


def test_a_message_of_short_lines_that_the_browser_took_reaches_its_form(guest):
    assert "a\r\n" * 1999 in guest.post("/contact/", {"text": "a\r\n" * 1999}).text


def test_no_form_offers_more_than_the_ceiling():
    def family(form):
        return [form, *(each for child in form.__subclasses__() for each in family(child))]

    assert get_resolver().url_patterns  # which imports every form
    fields = [field for form in family(BaseForm) for field in getattr(form, "base_fields", {}).values()]
    assert 1000 < max(getattr(field, "max_length", 0) or 0 for field in fields) <= LONGEST


def test_no_field_of_any_route_is_normalised_unmeasured(guest, owner, staff, names, monkeypatch, settings):  # noqa: F811
    """Fills each field that a page draws, or that the table of routes sends, and each part of each path."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    settings.RATE_LIMITS_ON = settings.ACCOUNT_RATE_LIMITS = False
    for line, body, expected in ROUTES:
        method, path = line.format(**names).split()
        visitor = guest if expected[0] == 200 else owner
        drawn = visit(visitor, "GET", path, {}).text.partition("<main")[2].partition("</main>")[0]
        fields = dict.fromkeys([*body, *re.findall(r'<(?:input|textarea)[^>]* name="(?!csrf)(\w+)"', drawn)], MARKS)
        requests = [(method, path, body | {name: MARKS}) for name in body]
        if fields:
            requests += [("POST", path, fields), ("GET", path + "?" + "&".join(f"{n}={MARKS}" for n in fields), {})]
        if (marked := re.sub(r"{\w+}|owner", MARKS, line.split()[1])) != path:
            requests.append((method, marked, body))
        for request in requests:
            assert visit(visitor, *request).status_code < 500, line
            assert max(lengths, default=0) <= room_ids.LONGEST, line
    assert lengths


def test_a_long_search_in_the_admin_is_refused(staff):
    """Each word adds to the query, and SQLite gives up at a thousand."""
    for model, pages in admin.site._registry.items():
        if pages.search_fields:
            path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
            assert [staff.get(path, {"q": "a " * words}).status_code for words in (160, 2000)] == [200, 413], path
