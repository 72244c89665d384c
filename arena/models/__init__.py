from arena.models.award import Award
from arena.models.event import Event
from arena.models.flag import Flag
from arena.models.series import Series
from arena.models.tallies import LevelRecord, Total

MODE_NAME = "arena"
"""What the Arena's games are stored under. The tallies need it, and arena.modes needs the tallies."""

__all__ = ["MODE_NAME", "Award", "Event", "Flag", "LevelRecord", "Series", "Total"]
