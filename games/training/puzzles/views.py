from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.players import Player, spend_limit
from accounts.standings import standings
from games import kinds
from games.engine import COLORS
from games.engine.puzzles import GRADES, KINDS
from games.training.puzzles import modes, ratings, stored
from hitblow_site.base.web.forms import page_with_a_form
from hitblow_site.base.web.payload import one_of

KINDS_BY_NAME = {kinds.kind_of(kind.symbols, kind.length, kind.repeats): kind for kind in KINDS}


@never_cache
@page_with_a_form
def index(request: HttpRequest) -> HttpResponse:
    """The player's rating, the ways to begin, and the leaderboard."""
    if request.method == "POST":
        return _begin(request)
    player = Player.of(request)
    rating = ratings.of(player)
    last_played = ratings.seats_of(player).order_by("-pk").values_list("game__symbols", "game__length", "game__repeats")
    context = {
        "rating": rating,
        "chart": rating.played and ratings.chart(player),
        "open": modes.open_rated(player),
        "kinds": KINDS_BY_NAME,
        "usual": kinds.kind_of(*(last_played.first() or (COLORS, 4, False))),
        "grades": GRADES,
        "standings": standings(request, ratings.leaderboard()),
    }
    return render(request, "puzzles/index.html", context)


def _begin(request: HttpRequest) -> HttpResponse:
    kind = KINDS_BY_NAME[one_of("kind", request.POST.get("kind", ""), list(KINDS_BY_NAME))]
    typed = request.POST.get("grade")
    grade = int(one_of("grade", typed, [str(grade) for grade in GRADES])) if typed else None
    spend_limit(request, "games")
    return redirect(modes.start(Player.enrol(request), kind, grade))


@never_cache
@page_with_a_form
def shared(request: HttpRequest, key: str) -> HttpResponse:
    """A shared puzzle's rows. Only its form starts a game, so a chat app's preview does not."""
    puzzle = stored.puzzle_behind(key)
    if request.method == "POST":
        spend_limit(request, "games")
        return redirect(modes.start_shared(Player.enrol(request), puzzle))
    context = {
        "puzzle": puzzle,
        "clues": stored.extras_of(puzzle)["clues"],
        "in_colors": puzzle.rules.symbols == COLORS,
        "own": modes.game_of(Player.of(request), puzzle),
    }
    return render(request, "puzzles/shared.html", context)
