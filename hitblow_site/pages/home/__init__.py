"""The home page, and the list of ways to play that it shares with the menu."""
