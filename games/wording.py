"""The engine's faults in the player's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine import COLORS, Fault, IllegalMove, Rules
from hitblow_site.base.refusals import Refusal

COLOR_NAMES = {
    "1": gettext_lazy("red"),
    "2": gettext_lazy("blue"),
    "3": gettext_lazy("green"),
    "4": gettext_lazy("yellow"),
    "5": gettext_lazy("purple"),
    "6": gettext_lazy("orange"),
}


def refusal_for(move: IllegalMove, rules: Rules) -> Refusal:
    return Refusal(move.code, _explain(move, rules))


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
    return message % {
        "count": rules.length,
        "given": len(move.culprit),
        "symbol": move.culprit,
        "color": COLOR_NAMES.get(move.culprit),
        "first": rules.symbols[0],
        "last": rules.symbols[-1],
    }
