from enum import StrEnum
from typing import NamedTuple


class Reason(StrEnum):
    """Every way in which a game can end."""

    SOLVED = "solved"
    EXHAUSTED = "exhausted"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    ABORTED = "aborted"


class Outcome(NamedTuple):
    reason: Reason
    winner: int | None = None
