"""From a history to the candidates: the codes that could still be the answer."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from games.engine.rules import Rules
from games.engine.scoring import History, Score
from games.engine.solver.space import Codes, Counts, Space, space_of


class Contradiction(ValueError):
    """No code fits the history. `row`, counted from 1, is the one that ruled out the last candidate."""

    def __init__(self, row: int) -> None:
        super().__init__(row)
        self.row = row

    def __str__(self) -> str:
        return f"contradictory history: no answer fits the scores up to row {self.row}"


class Clue(NamedTuple):
    code: str
    score: Score


@dataclass(frozen=True, slots=True, eq=False)
class Knowledge:
    """The candidates, lowest first, and the clues that led to them. A row that told nothing is no clue."""

    space: Space
    candidates: Codes
    clues: tuple[Clue, ...] = ()

    @staticmethod
    def of(rules: Rules, history: History) -> "Knowledge":
        """What is known at the end of `history`."""
        return deque(trace(rules, read(rules, history)), maxlen=1).pop()

    @property
    def count(self) -> int:
        return len(self.candidates)

    def spelled(self) -> list[str]:
        return [self.space.unpack(code) for code in self.candidates]

    def split(self, guess: str) -> Counts:
        """How many candidates give each reply to `guess`."""
        split: Counts = self.space.splits(self.space.pack(guess), self.candidates)[0]
        return split

    def learn(self, clue: Clue, row: int) -> Self:
        """What is known after `clue`: this very object if it tells nothing new."""
        if clue in self.clues:
            return self
        fits = self.space.replies(clue.code, self.candidates) == self.space.reply(*clue.score)
        left = self.candidates.compress(fits)
        if len(left) == 0:
            raise Contradiction(row)
        return self if len(left) == self.count else type(self)(self.space, left, (*self.clues, clue))

    def outcomes(self, guess: str) -> Iterator[Self]:
        """What would be known after each score that `guess` can get, short of winning."""
        replies = self.space.replies(guess, self.candidates)
        length = self.space.rules.length
        for hits in range(length):
            for blows in range(length - hits + 1):
                left = self.candidates[replies == self.space.reply(hits, blows)]
                if len(left):
                    yield type(self)(self.space, left, (*self.clues, Clue(guess, Score(hits, blows))))


def read(rules: Rules, history: History) -> list[Clue]:
    """`history` in plain form, or a ValueError that names the first row that is no guess with a score."""
    return [_read_row(rules, entry, row) for row, entry in enumerate(history, start=1)]


def trace(rules: Rules, rows: Iterable[Clue]) -> Iterator[Knowledge]:
    """What is known at the start, and then after each row."""
    space = space_of(rules)
    known = Knowledge(space, space.codes())
    yield known
    for row, clue in enumerate(rows, start=1):
        known = known.learn(clue, row)
        yield known


def count_candidates(rules: Rules, history: History) -> int:
    """Exactly how many codes could still be the answer. Never 0: that is a Contradiction."""
    return Knowledge.of(rules, history).count


def _read_row(rules: Rules, entry: object, row: int) -> Clue:
    match entry:
        case [str(typed), [int(hits), int(blows)]]:
            if hits < 0 or blows < 0 or hits + blows > rules.length:
                raise ValueError(f"row {row}: {rules.length} places cannot score {hits} hits, {blows} blows")
            try:
                return Clue(rules.parse(typed), Score(hits, blows))
            except ValueError as fault:
                raise ValueError(f"row {row}: {fault}") from fault
    raise ValueError(f"row {row}: expected (code, (hits, blows)), not {entry!r}")
