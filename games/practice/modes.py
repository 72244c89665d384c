from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.players import Player
from games import formats, store
from games.engine import Position, Rules, solver
from games.formats import Format
from games.models import Game, Seat
from games.modes import Mode, register
from games.practice.opponents import OPPONENTS
from games.thinking import think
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
        repeats_switch=True,
        disposable=True,
        reusable=True,
        advise=lambda position, seat: think(solver.advise, position.rules, position.clues(seat)),
        board="practice/solo_board.html",
        review="practice/solo_review.html",
        onward="practice/solo_onward.html",
    )
)


def _start_against_cpu(player: Player, rules: Rules, fields: Payload) -> Game:
    variant, rules = Format.requested(fields.get("variant", str), rules) if "variant" in fields else Format()
    first = one_of("first", fields.get("first", str, "player"), ["player", "cpu"])
    level = one_of("level", fields.get("level", str, "normal"), list(map(str, OPPONENTS[variant].levels)))
    seats = [Seat.for_player(player), Seat(cpu_level=level)]
    game = store.build(CPU, rules, seats if first == "player" else seats[::-1], variant=variant)
    before = game.position
    after = _cpu_reply(game, before)
    with transaction.atomic():  # a game must never be stored waiting for the CPU
        store.insert([game])
        if after is not before:
            store.advance(game, after)
    return game


def _cpu_reply(game: Game, position: Position) -> Position:
    """Adds the CPU's secret or its guess, if the game is waiting for either."""
    cpu = next(seat for seat in game.seated if seat.cpu_level)
    if cpu.index not in position.awaited:
        return position
    if position.unready:
        return position.set_secret(cpu.index, position.rules.draw(store.RANDOM))
    code = OPPONENTS[position.variant].guess(game, cpu.cpu_level, position.clues(cpu.index))
    return position.guess(cpu.index, code, position.turn)


CPU = register(
    Mode(
        name="cpu",
        label=gettext_lazy("Against the CPU"),
        title=formats.title,
        start=_start_against_cpu,
        disposable=True,
        advise=lambda position, seat: think(OPPONENTS[position.variant].advise, position.rules, position.clues(seat)),
        reply=_cpu_reply,
        board="practice/cpu_board.html",
        onward="practice/cpu_onward.html",
    )
)
