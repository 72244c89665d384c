"""`hitblow serve`: what it says, and what it sends beside the pages."""

import re
import socket
from urllib.parse import urljoin

import pytest
import requests

from tests.support.commands import complaint, hitblow
from tests.support.server import Server
from tests.support.waiting import until


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(DATABASE_URL=f"sqlite:///{tmp_path_factory.mktemp('site')}/site.sqlite3") as server:
        yield server


def test_the_banner_gives_the_url_what_is_off_and_the_way_to_a_staff_account(site):
    for line in (f"is at {site.url}/\n", "Google sign-in is off", "Mail is off", "manage.py createsuperuser"):
        assert line in site.output


def test_a_generated_key_beside_a_database_url_gets_a_warning(site, tmp_path):
    assert "Set SECRET_KEY" not in site.output
    with Server(DATABASE_URL=f"sqlite:///{tmp_path}/site.sqlite3", SECRET_KEY="") as server:
        until(lambda: "Set SECRET_KEY" in server.output)


def test_a_bad_port_setting_is_one_line():
    assert complaint(hitblow("serve", PORT="http")).startswith("PORT: ")


def test_the_port_setting_is_the_default_and_a_port_in_use_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = hitblow(
            "serve", PORT=(port := taken.getsockname()[1]), DATABASE_URL=f"sqlite:///{tmp_path}/site.sqlite3"
        )
    assert re.search(f"{port}.*Choose another --port", complaint(result))


def test_static_files_and_their_imports_are_hashed_and_cached_for_good(site):
    page = requests.get(site.url).text
    waiting, seen = [site.url + path for path in re.findall(r'(?:href|src)="(/static/[^"#]+)', page)], set()
    while waiting:
        seen.add(url := waiting.pop())
        response = requests.get(url)
        assert re.search(r"\.[0-9a-f]{12}\.\w+$", url)
        assert response.headers["Cache-Control"] == "max-age=315360000, public, immutable"
        if url.endswith(".js"):
            imports = re.findall(r'^import\b[^;]*?"(.+?)"', response.text, re.MULTILINE)
            waiting += {urljoin(url, path) for path in imports} - seen
    assert any("/lib/" in url for url in seen)


def test_static_files_and_pages_are_compressed(site):
    page = requests.get(site.url, headers={"Accept-Encoding": "gzip"})
    style = re.search(r'href="(/static/css/frame[^"]+)', page.text)[1]
    sheet = requests.get(site.url + style, headers={"Accept-Encoding": "gzip"})
    assert page.headers["Content-Encoding"] == sheet.headers["Content-Encoding"] == "gzip"


def test_a_client_cannot_move_the_site_with_daphnes_root_path_header(site):
    page = requests.get(site.url, headers={"Daphne-Root-Path": "/elsewhere"})
    assert 'href="/guide/"' in page.text
    assert "/elsewhere" not in page.text


def test_without_a_token_set_nobody_can_read_the_metrics(site):
    assert requests.get(f"{site.url}/metrics", headers={"Authorization": "Bearer "}).status_code == 403
