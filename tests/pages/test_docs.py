import doctest
import re
import subprocess
import sys

import pytest

from tests.support.clients import PASSWORD
from tests.support.refusals import CODES
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
API = ROOT / "docs" / "api.md"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_sections_lead_to_headings(page):
    targets = re.findall(r"\]\(([\w./]*)#([^)]+)", page.read_text())
    assert [(file, name) for file, name in targets if name not in anchors(page.parent / (file or page.name))] == []


def test_the_api_page_lists_every_refusal():
    assert [code for code in CODES if f"`{code}`" not in API.read_text()] == []


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in page.read_text()], ids=lambda page: page.name)
def test_the_examples_give_what_they_say(page):
    assert doctest.testfile(str(page), module_relative=False) == (0, page.read_text().count(">>>"))


def test_the_api_pages_program_signs_in_and_plays_a_game(server, owner):
    [program] = re.findall(r"```python\n(.*?)```", API.read_text(), re.DOTALL)
    output = subprocess.check_output(
        [sys.executable, "-c", program, server.url, "owner", PASSWORD], cwd=ROOT, text=True
    )
    game = owner.user.seats.get().game
    assert output.splitlines()[-1] == f"solved: the answer was {game.answer}"
