from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.players import Player, spend_limit
from games import start
from games.access import visible_game
from games.engine import CLASSIC, LEVELS, REPEATS
from games.engine.cpu import Level
from games.models import CPU_LEVELS, MATCHES, PRACTICE, Mode
from games.snapshot import snapshot

REPEATS_COOKIE = "repeats"


@never_cache
@require_safe
def board(request: HttpRequest, game_id: str) -> HttpResponse:
    player = Player.of(request)
    game = visible_game(game_id, player)
    seat = game.seat_of(player)
    context = {
        "game": game,
        "seat": seat,
        "seats": sorted(game.seated, key=lambda each: each != seat),  # one's own comes first
        "is_duel": len(game.seated) == 2,
        "intro": "intro" if game.in_colors else "digits_intro",  # the cookie that says it has been read
        "picker": {Mode.CPU: "cpu", Mode.ARENA: "arena"}.get(Mode(game.mode), "" if game.in_colors else "digits"),
        "is_match": game.mode in MATCHES,
        "has_hints": game.mode in PRACTICE,
        "places": range(1, game.length + 1),
        "keys": sorted(game.symbols, key=lambda symbol: symbol == "0"),  # as on a keyboard
        "setup": {"game": snapshot(game), "seat": seat.index if seat else None},
    }
    return render(request, "games/board.html", context)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    """The buttons that lead straight to a board."""
    form = request.POST
    colors = REPEATS if request.COOKIES.get(REPEATS_COOKIE) == "on" else CLASSIC
    rules = start.digit_rules(form["digits"]) if "digits" in form else colors
    level, first = form.get("level", "normal"), form.get("first", "player")
    spend_limit(request, "games")
    return redirect(start.new_game(Player.enrol(request), form.get("mode", ""), rules, level, first))


@require_safe
def choose_digits(request: HttpRequest) -> HttpResponse:
    return render(request, "games/digits.html", {"levels": LEVELS})


@require_safe
def choose_cpu(request: HttpRequest) -> HttpResponse:
    styles = {
        Level.EASY: _("Forgets clues, as a beginner does."),
        Level.NORMAL: _("Always guesses a code that could be the answer."),
        Level.HARD: _("Picks the best of the codes that could be the answer."),
        Level.MASTER: _("Also picks guesses for what they keep from you."),
    }
    levels = [(level, CPU_LEVELS[level], style) for level, style in styles.items()]
    return render(request, "games/cpu.html", {"levels": levels})
