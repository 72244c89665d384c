"""The digit levels as a picker shows them to one player."""

from typing import NamedTuple

from accounts.players import Player
from games import bests
from games.engine import LEVELS, digits
from games.kinds import kind_of

CLASSIC_LEVEL = 4
EXAMPLE = "5086193742"


class Level(NamedTuple):
    number: int
    answers: int
    best: int | None
    """The fewest guesses in which the player has won it."""

    @property
    def classic(self) -> bool:
        return self.number == CLASSIC_LEVEL

    @property
    def example(self) -> str:
        return EXAMPLE[: self.number]


def levels_for(player: Player) -> list[Level]:
    fewest = {kind: best.guesses for kind, best in bests.of(player).items()}
    return [
        Level(rules.length, rules.size, fewest.get(kind_of(rules.symbols, rules.length, rules.repeats)))
        for rules in map(digits, LEVELS)
    ]
