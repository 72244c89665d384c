from arena.races.admin import races, sprints, tournaments

__all__ = ["races", "sprints", "tournaments"]
