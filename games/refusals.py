"""Why a move or a new game is turned down, in the player's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine import COLORS, Fault, IllegalMove, Rules
from games.wording import COLOR_NAMES
from hitblow_site.base.web.refusals import Link, NotAllowed, NotFound, Refusal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class SignedOut(NotAllowed):
    """The game is not this visitor's, but may be that of an account which they have yet to sign in to."""

    def __init__(self, message: "StrOrPromise") -> None:
        super().__init__(message, sign_in=True)


class NoSuchGame(NotFound):
    def __init__(self) -> None:
        super().__init__(gettext_lazy("There is no such game. Check the link for typos."))


class GameOpen(Refusal):
    """A player already has the one game that they may have. `game` is its id, if it is the caller's own."""

    code, status = "game_open", 409

    def __init__(self, message: str, game: str | None = None) -> None:
        super().__init__(message)
        if game:
            self.details["game"] = game
            self.way_on = Link(_("Continue"), reverse("game", args=[game]))


class MoveRefused(Refusal):
    """A move that the engine did not take. Its code is the engine's fault."""

    def __init__(self, move: IllegalMove, rules: Rules) -> None:
        self.code = move.code
        self.status = 400 if move.code in (Fault.WRONG_LENGTH, Fault.UNKNOWN_SYMBOL, Fault.REPEATED_SYMBOL) else 409
        super().__init__(lazy(_explain, str)(move, rules))


@contextmanager
def refusing_moves(rules: Rules) -> Iterator[None]:
    """Turns the engine's IllegalMove into a refusal."""
    try:
        yield
    except IllegalMove as illegal:
        raise MoveRefused(illegal, rules) from None


def _explain(move: IllegalMove, rules: Rules) -> str:
    colors = rules.symbols == COLORS
    match move.code:
        case Fault.WRONG_LENGTH if colors:
            message = _("A guess has %(count)d colors, and this one has %(given)d.")
        case Fault.WRONG_LENGTH:
            message = ngettext(
                "A guess has %(count)d digit, and this one has %(given)d.",
                "A guess has %(count)d digits, and this one has %(given)d.",
                rules.length,
            )
        case Fault.UNKNOWN_SYMBOL:
            message = _("“%(symbol)s” is not in this game. Use %(first)s to %(last)s.")
        case Fault.REPEATED_SYMBOL if colors:
            message = _("You used %(color)s (%(symbol)s) more than once. The colors must all differ.")
        case Fault.REPEATED_SYMBOL:
            message = _("You used %(symbol)s more than once. The digits must all differ.")
        case Fault.STALE_TURN:
            message = _("The board has changed since you last saw it. Look again, then resend your guess.")
        case Fault.NOT_YOUR_TURN:
            message = _("It is your opponent’s turn.")
        case Fault.GAME_OVER:
            message = _("This game is over.")
        case Fault.SECRETS_PENDING:
            message = _("Guessing begins when both players have set their codes.")
        case Fault.SECRET_ALREADY_SET:
            message = _("Your code is already set, and cannot be changed.")
        case Fault.NO_SECRET:
            message = _("Nobody sets a code in this game.")
    return message % {
        "count": rules.length,
        "given": len(move.culprit),
        "symbol": move.culprit,
        "color": COLOR_NAMES.get(move.culprit),
        "first": rules.symbols[0],
        "last": rules.symbols[-1],
    }
