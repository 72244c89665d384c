"""What happened in a soak, as the players and the maker of the faults saw it. Times are Unix times."""

import threading
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple


class Outage(NamedTuple):
    """A stretch that no player may be charged for."""

    cause: str
    start: float
    end: float


@dataclass
class Record:
    """One game. A guess is a turn and a code."""

    sent: set[tuple[int, str]] = field(default_factory=set)
    acknowledged: set[tuple[int, str]] = field(default_factory=set)
    outcomes: set[tuple[str, int | None]] = field(default_factory=set)
    deadline: float = 0
    """The latest that a player was shown. The real one is no earlier."""


class Ledger:
    def __init__(self):
        self.games = defaultdict(Record)
        self.outages = []
        self.surprises = []
        """Whatever no fault excuses, such as a 500."""
        self._lock = threading.Lock()

    @property
    def guesses(self):
        with self._lock:
            return sum(len(record.acknowledged) for record in self.games.values())

    def sent(self, game_id, turn, code):
        with self._lock:
            self.games[game_id].sent.add((turn, code))

    def shown(self, game):
        """Takes a snapshot. Whatever the site has shown to anyone counts as acknowledged."""
        with self._lock:
            record = self.games[game["id"]]
            record.acknowledged.update(enumerate(row["code"] for row in game["guesses"]))
            if game["outcome"]:
                record.outcomes.add((game["outcome"]["reason"], game["outcome"]["winner"]))
            if game["deadline"]:
                record.deadline = max(record.deadline, datetime.fromisoformat(game["deadline"]).timestamp())
        return game
