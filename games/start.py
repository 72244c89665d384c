"""Starts the games that need no account and no opponent."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.players import Player
from games import daily, store
from games.engine import DUEL, LEVELS, Rules, digits
from games.models import CPU_LEVELS, Game, Mode, Seat
from games.thinking import cpu_guess
from hitblow_site.base.web.payload import one_of
from hitblow_site.base.web.refusals import BadInput


def new_game(player: Player, mode: str, rules: Rules, level: str, first: str) -> Game:
    """For the API and the forms alike. `rules` are for a solo game; `level` and `first` for the CPU."""
    match one_of("mode", mode, ["solo", "cpu", "daily"]):
        case "solo":
            return solo(player, rules)
        case "daily":
            return daily.start(player)
    cpu_first = one_of("first", first, ["player", "cpu"]) == "cpu"
    return against_cpu(player, one_of("level", level, list(CPU_LEVELS)), cpu_first)


def solo(player: Player, rules: Rules) -> Game:
    return store.create(Mode.SOLO, rules, [Seat.for_player(player)])


def against_cpu(player: Player, level: str, cpu_first: bool = False) -> Game:
    human, cpu = Seat.for_player(player), Seat(cpu_level=level)
    if not cpu_first:
        return store.create(Mode.CPU, DUEL, [human, cpu])
    opening = cpu_guess(level, [])
    with transaction.atomic():  # a game must never be stored with the CPU to move
        game = store.create(Mode.CPU, DUEL, [cpu, human])
        store.advance(game, game.position.guess(0, opening, 0))
    return game


def digit_rules(level: int | str) -> Rules:
    """The rules of a level as a form or the API names it."""
    if str(level) not in map(str, LEVELS):
        raise BadInput(_("The level must be a whole number from 1 to 10."))
    return digits(int(level))
