"""The demo's record that grows: weeks of games, really played by someone who gets better, and then dated back."""

from random import Random

from accounts.models import User
from accounts.players import Player
from games import play, store
from games.engine import CLASSIC, DUEL, cpu, solver
from games.engine.solver.clues import Knowledge
from games.models import Game, Seat
from games.practice.modes import CPU, SOLO
from hitblow_site.pages.demo.playing import date_back

DAYS = 24
CPU_LEVELS_MET = ["easy"] * 2 + ["normal"] * 3 + ["hard"] * 3


def practise(user: User, random: Random) -> None:
    """Plays a solo game a day, each with more care than the last, and climbs part of the CPU ladder."""
    for days_ago in range(DAYS, 0, -1):
        game = store.create(SOLO, CLASSIC, [Seat(user=user)])
        while game.running:
            game = play.guess(game.pk, Player(user.pk), _guess(game, 1 - days_ago / DAYS, random), game.turn)
        date_back(game, days_ago)
    for number, level in enumerate(CPU_LEVELS_MET):
        game = store.create(CPU, DUEL, [Seat(user=user), Seat(cpu_level=level)])
        while game.running:
            game = play.guess(game.pk, Player(user.pk), cpu.choose("hard", game.position.history, random), game.turn)
        date_back(game, 3 * (len(CPU_LEVELS_MET) - number))


def _guess(game: Game, care: float, random: Random) -> str:
    """The solver's guess as often as `care` says. Otherwise one that fits only the latest two rows."""
    history = game.position.history
    if random.random() < care:
        return solver.advise(game.rules, history).code
    return random.choice(Knowledge.of(game.rules, history[-2:]).spelled())
