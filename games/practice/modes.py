from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.players import Player
from games import store
from games.engine import DUEL, Position, Rules, duel, solver
from games.models import CPU_LEVELS, Game, Seat
from games.modes import Mode, register
from games.thinking import cpu_guess, think
from hitblow_site.base.web.payload import Payload, one_of


def _start_solo(player: Player, rules: Rules, fields: Payload) -> Game:
    return store.create(SOLO, rules, [Seat.for_player(player)])


def _solo_title(game: Game) -> str:
    return str(SOLO.label) if game.in_colors else _("Practice level %(level)s") % {"level": game.length}


SOLO = register(
    Mode(
        name="solo",
        label=gettext_lazy("Solo"),
        title=_solo_title,
        start=_start_solo,
        disposable=True,
        advise=lambda position, seat: think(solver.advise, position.rules, position.clues(seat)),
        board="practice/solo_board.html",
        onward="practice/solo_onward.html",
    )
)


def _start_against_cpu(player: Player, rules: Rules, fields: Payload) -> Game:
    first = one_of("first", fields.get("first", str, "player"), ["player", "cpu"])
    level = one_of("level", fields.get("level", str, "normal"), list(CPU_LEVELS))
    human, cpu = Seat.for_player(player), Seat(cpu_level=level)
    if first == "player":
        return store.create(CPU, DUEL, [human, cpu])
    opening = cpu_guess(level, [])
    with transaction.atomic():  # a game must never be stored with the CPU to move
        game = store.create(CPU, DUEL, [cpu, human])
        store.advance(game, game.position.guess(0, opening, 0))
    return game


def _cpu_reply(game: Game, position: Position) -> Position:
    cpu = game.seated[position.seat_at(position.turn)]
    return position.guess(cpu.index, cpu_guess(cpu.cpu_level, position.clues(cpu.index)), position.turn)


CPU = register(
    Mode(
        name="cpu",
        label=gettext_lazy("Against the CPU"),
        start=_start_against_cpu,
        disposable=True,
        advise=lambda position, seat: think(duel.advise, position.rules, position.clues(seat)),
        reply=_cpu_reply,
        board="practice/cpu_board.html",
        onward="practice/cpu_onward.html",
    )
)
