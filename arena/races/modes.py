import re
from dataclasses import replace

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from arena.races import clock, scoring
from arena.races.models import Race
from arena.races.refusals import RaceNotOver
from games.matches import room_ids
from games.models import Game
from games.modes import Mode, register


def _embargo(game: Game) -> RaceNotOver | None:
    running = Race.objects.filter(entrants__rounds__game=game, over=False).values_list("pk", flat=True).first()
    return RaceNotOver(running) if running else None


def _verdict(game: Game) -> str:
    """A game is one code of many, so “Won” beside “Race” would claim too much."""
    return gettext("Not solved") if game.winner is None else pgettext("verdict", "Solved")


def _page(room: str) -> str | None:
    race = Race.objects.filter(room=room).exclude(room="").first()
    return race.get_absolute_url() if race else None


RACE = register(
    Mode(
        name="race",
        label=_("Race"),
        live=True,
        keeps_time=clock.refuse_late_move,
        settle=scoring.settle,
        verdict=_verdict,
        embargo=_embargo,
        counted=False,  # guesses made against the clock would drag down a player's Skill
        listed_apart=True,
        board="races/game.html",
        onward="races/onward.html",
    )
)
SPRINT = register(replace(RACE, name="sprint", label=_("Sprint")))

room_ids.HOLDERS.append(room_ids.Holder(_page, link=re.compile(r"/races/[0-9A-Za-z]{12}/")))
