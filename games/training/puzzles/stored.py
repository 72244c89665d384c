"""How a puzzle is kept: in its game's `extras`, and in the link that shares it."""

from dataclasses import replace
from typing import Any

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import int_to_base36
from django.utils.translation import gettext as _

from games.engine import Rules, digits
from games.engine.puzzles import KINDS, Puzzle
from games.models import Game
from hitblow_site.base.web.refusals import Link, NotAllowed, NotFound

_KIND_OF = {replace(kind, limit=digits(4).limit): kind for kind in KINDS}
_RULES_OF = {kind: rules for rules, kind in _KIND_OF.items()}


def game_rules(kind: Rules) -> Rules:
    """A wrong answer never ends a puzzle, so its limit only guards the server."""
    return _RULES_OF[kind]


def extras_of(puzzle: Puzzle) -> dict[str, Any]:
    clues = [{"code": code, "hits": hits, "blows": blows} for code, (hits, blows) in puzzle.clues]
    return {"clues": clues, "grade": puzzle.grade, "link": link_to(puzzle), "steps_taken": 0, "broken": None}


def extras(game: Game) -> dict[str, Any]:
    if not game.extras or "clues" not in game.extras:
        raise NotAllowed(_("Steps are for puzzles only."))
    found: dict[str, Any] = game.extras
    return found


def puzzle_in(game: Game) -> Puzzle:
    clues = tuple((clue["code"], (clue["hits"], clue["blows"])) for clue in extras(game)["clues"])
    return Puzzle(_KIND_OF[game.rules], clues, extras(game)["grade"])


def link_to(puzzle: Puzzle) -> str:
    """The link holds the rows themselves, so it names no game and no player.

    It is signed. Otherwise the owner of a rated puzzle could shuffle its rows, and take the copy's steps for free.
    """
    rows = "".join(f"{code}{hits}{blows}" for code, (hits, blows) in puzzle.clues)
    packed = int_to_base36(int(f"{puzzle.grade}{KINDS.index(puzzle.rules)}{rows}"))
    return reverse("puzzle", args=[f"{packed}-{_signature(packed)}"])


def puzzle_behind(key: str) -> Puzzle:
    """Reads the last part of a link."""
    packed, _dash, signature = key.partition("-")
    if not constant_time_compare(signature, _signature(packed)):
        way_on = Link(_("Puzzles"), reverse("puzzles"))
        raise NotFound(_("There is no such puzzle. Check that the link is whole."), way_on=way_on)
    text = str(int(packed, 36))
    kind = KINDS[int(text[1])]
    rows = [text[start : start + kind.length + 2] for start in range(2, len(text), kind.length + 2)]
    return Puzzle(kind, tuple((row[:-2], (int(row[-2]), int(row[-1]))) for row in rows), grade=int(text[0]))


def _signature(packed: str) -> str:
    return salted_hmac("puzzle", packed, algorithm="sha256").hexdigest()[:10]
