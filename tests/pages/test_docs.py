import doctest
import re

import pytest

from tests.support.refusals import CODES
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_api_page_lists_every_refusal_and_its_example_runs():
    page = ROOT / "docs" / "api.md"
    assert [code for code in CODES if f"`{code}`" not in page.read_text()] == []
    assert doctest.testfile(str(page), module_relative=False) == (0, 5)
