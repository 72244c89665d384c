from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language

from games.models import Game
from games.templatetags.pegs import scored

register = template.Library()

MOST_ROWS = 10


@register.simple_tag
def small_board(game: Game) -> str:
    """A finished game's last rows, for its card among the results."""
    guesses = game.codes.split()
    return _draw(game.answer, tuple(guesses[-MOST_ROWS:]), len(guesses) > MOST_ROWS, game.in_colors, get_language())


@lru_cache(maxsize=512)
def _draw(answer: str, guesses: tuple[str, ...], cut: bool, colors: bool, language: str) -> str:
    """Cached, because the results are drawn again every few seconds and the boards are most of the work."""
    rows = [(guess, scored(answer, guess, colors)) for guess in guesses]
    context = {"answer": answer, "rows": rows, "cut": cut, "colors": colors}
    return render_to_string("codes/parts/small_board.html", context)
