import re
from collections import Counter

import pytest
from django.utils.html import strip_tags

from games.engine import CLASSIC, score
from games.engine.solver import best_guess, minimax_guess
from hitblow_site.pages.guide import EFFORTS, FIRST_GUESS_TOTALS
from hitblow_site.pages.home.ways import GROUPS
from tests.games.engine.playouts import every_code, lengths, total


def section(response, name):
    html = re.search(rf'<section id="{name}".*?</section>', response.text, re.DOTALL)[0]
    return " ".join(strip_tags(re.sub("</(td|th|dt|dd)>", " ", html)).split())


@pytest.mark.parametrize("effort", EFFORTS, ids=lambda effort: str(effort.total))
def test_each_method_takes_the_guesses_that_the_guide_says(effort):
    played = lengths(effort.rules, minimax_guess if effort.by_minimax else best_guess)
    assert (total(played), max(played)) == (effort.total, effort.worst)


def test_what_a_first_guess_tells(guest):
    answers = Counter((sum(score(code, "1234")), len(set(code) & set("56"))) for code in every_code(CLASSIC))
    assert len(answers) == len(FIRST_GUESS_TOTALS)
    table = section(guest.get("/guide/"), "first-guess")
    assert all(f"{pins} {unused} {count}" in table for (pins, unused), count in answers.items())


def test_the_page_shows_the_figures_and_the_scored_examples(guest):
    page = guest.get("/guide/")
    assert re.findall(r"\d\.\d+ \d", section(page, "how-many")) == ["4.1 5", "4.5 5", "4.02 5", "4.34 5", "5.21 7"]
    assert re.findall(r"\dA\dB", section(page, "example")) == ["0A3B", "0A1B", "1A0B", "4A0B"]
    assert re.findall(r"(\d) hits? (\d) blow", section(page, "example")) == [("0", "3"), ("2", "1"), ("4", "0")]
    assert "Level 9 729 Level 10 1,000" in section(page, "points")


def test_the_box_works_without_scripts(guest):
    box = section(guest.get("/guide/", {"answer": "5461", "guess": "5561"}), "try")
    assert "3 hits 0 blows" in box
    assert "already matched" in box


def test_it_explains_every_way_to_play_that_the_home_page_offers_in_its_order_and_leads_to_each(guest):
    listed = re.findall(r'<dt><(?:a href|button .*?value)="(.*?)">(.*?)<', guest.get("/guide/").text)
    offered = [(way.starts or way.url, way.name) for _heading, ways in GROUPS for way in ways]
    assert [each for each in listed if each[1] != "Tournament"] == offered  # which home announces, and does not list
