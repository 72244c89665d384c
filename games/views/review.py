import math
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from accounts.players import Player, spend_limit
from games import analysis
from games.access import visible_game
from games.engine.review import GuessReview, Verdict
from games.models import Game
from hitblow_site.base.web.refusals import NotAllowed

VERDICTS = {
    Verdict.OPENING: pgettext_lazy("verdict", "Opening"),
    Verdict.SOLVED: pgettext_lazy("verdict", "Solved"),
    Verdict.BEST: pgettext_lazy("verdict", "Best"),
    Verdict.GOOD: pgettext_lazy("verdict", "Good"),
    Verdict.PROBE: pgettext_lazy("verdict", "Good probe"),
    Verdict.WAIT: pgettext_lazy("verdict", "Good wait"),
    Verdict.WEAK: pgettext_lazy("verdict", "Weak"),
    Verdict.WASTED: pgettext_lazy("verdict", "Told nothing"),
}


@require_safe
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    player = Player.of(request)
    game = visible_game(game_id, player)
    if game.running:
        raise NotAllowed(_("A game can be reviewed once it has ended."))
    spend_limit(request, "solver")
    report = analysis.review_of(game.position)
    seat = game.seat_of(player)
    own = seat.index if seat else 0  # marked, and listed first, as on the board
    context = {
        "game": game,
        "seat": seat,
        "review": report,
        "winner": None if game.winner is None else game.seated[game.winner],
        "is_duel": len(game.seated) == 2,
        "seats": sorted(zip(game.seated, report.seats, strict=True), key=lambda pair: pair[0].index != own),
        "rows": [_row(game, guess, own) for guess in report.guesses],
    }
    return render(request, game.traits.review, context)


def _row(game: Game, guess: GuessReview, own: int) -> dict[str, Any]:
    first_played = game.codes.split().index(guess.code) + 1
    return {
        "guess": guess,
        "seat": game.seated[guess.seat],
        "owner": ("mine", "theirs")[guess.seat != own] if len(game.seated) == 2 else "",
        "verdict": VERDICTS[guess.verdict],
        "same_as": first_played if first_played < guess.number else None,
        "before": _bar(guess.before, game.rules.size),
        "after": _bar(guess.after, game.rules.size),
        "precision": "1g" if guess.played.expected_left < 100 else "0g",
    }


def _bar(count: int, most: int) -> int:
    """A width in percent. On a log scale, or every bar after the first would be a sliver."""
    return max(1, round(100 * math.log(count, most)))
