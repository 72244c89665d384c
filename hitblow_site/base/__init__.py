"""The bottom layer. It knows no game and no player."""

from hitblow_site.base import moved

moved.forward_imports()
