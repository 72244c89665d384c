"""Races: many players, each with codes of their own, against one clock."""
