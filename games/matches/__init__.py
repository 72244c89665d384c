"""Matches between people: finding an opponent, and what two players share beside the board."""
