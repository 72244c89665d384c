"""The rules of docs/architecture.md that import-linter cannot see."""

import re

import pytest
from django.template import engines

from tests.support.server import ROOT

LAYERS = {"base": 0, "accounts": 1, "games": 2, "daily": 3, "matches": 3, "practice": 3, "arena": 4, "pages": 5}
LAYERS["overview"] = LAYERS["pages"]
LAYERS["races"] = LAYERS["arena"]
LAYERS["codes"] = LAYERS["daily"]
LAYERS["puzzles"] = LAYERS["daily"]
LAYERS["mistakes"] = LAYERS["daily"]
TEMPLATE_OWNERS = {"account": "accounts", "socialaccount": "accounts", "forms": "base"}
SOURCES = [
    path
    for folder in ("hitblow_site", "accounts", "games", "arena", "templates", "static")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".html", ".js") and "migrations" not in path.parts
]

ASKS_FOR_A_MODE = re.compile(r"""\.(mode|traits)(\.name)?\s*([!=]==?|\b(not in|in|is)\b)\s*["'(\[{A-Z]""")


def layer_of_template(name):
    """None for the frame, and for the parts that every app shares."""
    folder = name.partition("/")[0]
    return LAYERS.get(TEMPLATE_OWNERS.get(folder, folder))


def layers_used_by(text):
    libraries = engines["django"].engine.libraries
    for names in re.findall(r"{% load (.*?) %}", text):
        for name in names.split():
            yield name, LAYERS.get(libraries[name].split(".")[-3])
    for name in re.findall(r"""{% (?:include|extends) ["'](.*?)["']""", text):
        yield name, layer_of_template(name)


def test_no_template_uses_the_tags_or_the_templates_of_a_higher_app():
    upward = [
        (name, used)
        for path in (ROOT / "templates").rglob("*.html")
        if (own := layer_of_template(name := path.relative_to(ROOT / "templates").as_posix())) is not None
        for used, layer in layers_used_by(path.read_text("utf-8"))
        if layer is not None and layer > own
    ]
    assert upward == []


def test_nothing_asks_which_mode_a_game_is():
    asking = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in SOURCES
        for line in path.read_text("utf-8").splitlines()
        if ASKS_FOR_A_MODE.search(line)
    ]
    assert asking == []


@pytest.mark.parametrize(
    "line",
    [
        'if game.mode == "arena":',
        "if game.mode != ARENA.name:",
        "if seat.mode not in MATCHES:",
        "if game.traits is DAILY:",
        "{% if game.mode == 'solo' %}",
        'if (game.mode === "cpu") {',
    ],
)
def test_that_check_sees_the_ways_of_asking(line):
    assert ASKS_FOR_A_MODE.search(line)
