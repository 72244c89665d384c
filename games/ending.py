"""What a player is told once a game is over, beyond what its snapshot says: Skill, Luck, a streak, a new best."""

from typing import Any

from django.utils.translation import gettext as _

from games import analysis, bests
from games.models import Game, Result, Seat
from games.modes import Ending, Figure
from hitblow_site.base.web.refusals import Unavailable


def describe(game: Game, seat: Seat) -> dict[str, Any]:
    """The ending as the API gives it: translated, and in the order in which a board shows it."""
    if refusal := analysis.embargo_on(game):
        raise refusal
    parts = [] if seat.result == Result.VOID else [_marks(game, seat), _from_mode(game, seat), _hint_note(game)]
    if beaten := bests.beaten_by(game, seat):
        parts.append(Ending(lines=[_("New personal best! Your best was %(count)d guesses.") % {"count": beaten}]))
    return {
        "figures": [figure._asdict() for part in parts for figure in part.figures],
        "lines": [line for part in parts for line in part.lines],
        "best": bool(beaten),
    }


def _marks(game: Game, seat: Seat) -> Ending:
    """Skill and Luck, where there are any. A win with the opening guess has only Luck."""
    if not seat.tries:
        return Ending()
    try:
        found = analysis.of(game, seat)
    except Unavailable:
        return Ending(lines=[_("Skill and Luck are not ready yet. Open the review in a moment to see them.")])
    marks = [("skill", found.skill, _("Skill")), ("luck", found.luck, _("Luck"))]
    return Ending([Figure(name, str(mark), label) for name, mark, label in marks if mark is not None])


def _from_mode(game: Game, seat: Seat) -> Ending:
    return game.traits.ending(game, seat) if game.traits.ending else Ending()


def _hint_note(game: Game) -> Ending:
    if not (game.hinted and game.traits.counted):
        return Ending()
    return Ending(lines=[_("A game with a hint stays out of your progress and bests.")])
