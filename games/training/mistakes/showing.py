"""A position and an answer as the page gets them. Neither holds the game's answer."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.engine.review import GuessReview, Verdict
from games.snapshot import Snapshot
from games.training.mistakes.answers import Answer
from games.training.mistakes.retries import Retry
from games.views import splits
from games.views.review import VERDICTS


def position(retry: Retry) -> dict[str, Any]:
    return {
        "game": retry.game.pk,
        "seat": retry.seat,
        "number": retry.number,
        "played": retry.played,
        "duel": retry.contested,
        "board": _snapshot(retry),
        "html": render_to_string("mistakes/task.html", {"retry": retry, "game": retry.game}),
    }


def _snapshot(retry: Retry) -> Snapshot:
    """The rows as a running game for one, with room for one more guess. Its own id gives it its own notes."""
    game = retry.game
    return {
        "id": f"{game.pk}-{retry.seat}-{retry.number}",
        "variant": "shared",
        "version": 1,
        "rules": {"symbols": game.symbols, "length": game.length, "repeats": game.repeats, "limit": retry.number},
        "players": [{"name": "", "kind": "guest", "avatar": ""}],
        "guesses": [{"seat": 0, "code": code, "hits": hits, "blows": blows} for code, (hits, blows) in retry.rows],
        "to_move": 0,
        "outcome": None,
    }


def comparison(retry: Retry, answer: Answer) -> dict[str, Any]:
    played, offered, mistake = answer.played, answer.offered, answer.mistake
    picture = splits.picture(offered or played)
    context = {
        "game": retry.game,
        "answer": answer,
        "verdict": offered and VERDICTS[_verdict(offered)],
        "why": picture.why if picture else _("Only one answer was left, and this is it."),
        "offered_strip": offered and splits.blocks(offered.played),
        "played_strip": splits.blocks(played.played),
        "best_strip": splits.blocks(played.best),
    }
    return {
        "well": answer.well,
        "offered": offered and _marks(offered),
        "played": _marks(played),
        "best": played.best.code if answer.shows_best else None,
        "standing": mistake and ("cleared" if mistake.cleared_at else "later"),
        "html": render_to_string("mistakes/comparison.html", context),
    }


def _marks(guess: GuessReview) -> dict[str, Any]:
    return {"code": guess.code, "verdict": _verdict(guess), "skill": guess.skill}


def _verdict(guess: GuessReview) -> Verdict:
    """An offered guess is never scored, so playing the last answer left is the best guess and no win."""
    return Verdict.BEST if guess.verdict is Verdict.SOLVED else guess.verdict
