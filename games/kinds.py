"""The kinds of game whose figures can be compared: the same code to find, by the same number of seats."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.engine import COLORS, LEVELS, SECRET, SHARED

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DUEL = "duel"
DUELS = {SHARED.name: DUEL, SECRET.name: "secret"}
"""The kind of each variant's duels. One is judged by winning chances and the other by guesses, so they stay apart."""


def kind_of(symbols: str, length: int, repeats: bool) -> str:
    """The kind of a one-seat game: `colors`, `repeats`, or `digits-1` to `digits-10`."""
    if symbols != COLORS:
        return f"digits-{length}"
    return "repeats" if repeats else "colors"


def labels() -> dict[str, "StrOrPromise"]:
    """Every kind with its name, in the order in which pages list them."""
    levels = {f"digits-{level}": _("Level %(level)s") % {"level": level} for level in LEVELS}
    duels = {DUEL: _("Duels"), DUELS[SECRET.name]: _("Secret duel")}
    return {"colors": _("4 colors"), "repeats": _("4 colors, with repeats"), **levels, **duels}
