from arena.models.award import Award
from arena.models.event import Event
from arena.models.flag import Flag
from arena.models.tallies import LevelRecord, Total

__all__ = ["Award", "Event", "Flag", "LevelRecord", "Total"]
