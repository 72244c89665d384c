"""Which of the Arena's leaderboards a request asks for."""

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.leaderboard import Leaderboard
from arena import leaderboards
from arena.models import Total
from hitblow_site.base.web.payload import one_of

LEADERBOARDS = {
    "arena": _("Arena points"),
    "week": _("This week"),
    "guesses": _("Fewest guesses"),
    "rating": _("Rating"),
}


def level_of(request: HttpRequest) -> int:
    return int(one_of("level", request.GET.get("level", "4"), list(map(str, leaderboards.RANKED_LEVELS))))


def leaderboard_named(request: HttpRequest, name: str) -> Leaderboard:
    match one_of("board", name, list(LEADERBOARDS)):
        case "week":
            return leaderboards.points(Total.week_of(timezone.now()))
        case "guesses":
            return leaderboards.fewest_guesses(level_of(request))
        case "rating":
            return leaderboards.ratings()
    return leaderboards.points()
