"""What the daily adds to a board and a review, whose views know nothing of it."""

from django import template
from django.http import HttpRequest

from accounts.players import Player
from games.daily.history import History
from games.daily.sharing import share_text
from games.models import Analysis, Game

register = template.Library()


@register.simple_tag
def daily_history(request: HttpRequest) -> History:
    return History.of(Player.of(request))


@register.simple_tag
def daily_share_text(request: HttpRequest, game: Game) -> str:
    """Gives Skill only if it is stored already, so that a board never waits for the solver."""
    return share_text(request, game, Analysis.objects.filter(seat__game=game).values_list("skill", flat=True).first())
