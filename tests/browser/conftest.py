import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import need

expect.set_options(timeout=20_000)

PHONE = {"width": 360, "height": 640}


@pytest.fixture(scope="module")
def browser(django_db_setup):
    """Playwright's sync API keeps an event loop running, so it lives no longer than one module."""
    # The headless shell is the same engine without a browser's windows, and opens a page in half the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    chromium = need(*names, package=names[0])
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        # No name resolves, so neither a page nor Chromium itself can reach beyond loopback.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        yield playwright.chromium.launch(executable_path=chromium, args=[offline, "--no-proxy-server"])
    del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


@pytest.fixture
def open_page(browser, server):
    """Opens `path` in a new browser profile on a phone, with `visitor`'s cookies.

    A script error, a CSP violation or a request to another host fails the test.
    """
    contexts, problems = [], []

    def note_other_host(request):
        if urlsplit(request.url).hostname != "127.0.0.1":
            problems.append(request.url)

    def open_page(path, visitor=None, *, site=server, prepare=None, **options):
        context = browser.new_context(**{"base_url": site.url, "viewport": PHONE, "locale": "en-US"} | options)
        contexts.append(context)
        if visitor:
            context.add_cookies([{"name": n, "value": c.value, "url": site.url} for n, c in visitor.cookies.items()])
        context.on("weberror", lambda error: problems.append(error.error.stack))
        context.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        context.on("requestfailed", note_other_host)  # none resolves
        page = context.new_page()
        if prepare:
            prepare(page)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems
