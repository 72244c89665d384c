"""The bottom layer. It knows no game and no player."""
