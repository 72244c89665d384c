"""The text that a player sends to others, which gives away nothing of the answer."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.daily import days
from games.models import Game, Result


def share_text(request: HttpRequest, game: Game, skill: int | None) -> str:
    """The number, the result and each guess's pins without its pegs, then a link to play the same day."""
    assert game.day
    number, seat = days.number(game.day), game.seated[0]
    site = pgettext("in a shared result", "Hit & Blow")
    name = f"{site} #{number}" if number else site
    facts = [game.day.isoformat()]
    if skill is not None:
        facts.append(_("Skill") + f" {skill}")
    if game.late:
        facts.append(_("Played late"))
    pins = (
        "⚫" * hits + "⚪" * blows + "➖" * (game.length - hits - blows)
        for _code, (hits, blows) in game.position.history
    )
    heading = f"{name} {seat.tries if seat.result == Result.WIN else 'X'}/{game.limit}"
    return "\n".join([heading, " · ".join(facts), *pins, request.build_absolute_uri(days.url(game.day))])
