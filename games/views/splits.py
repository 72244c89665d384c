"""The review's picture of a guess: a strip of all the answers left, cut into a block for each score that it could get.

Every strip of one position holds the same answers in the same width, so two guesses can be compared by eye.
"""

from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.engine import Score
from games.engine.review import Forecast, GuessReview, Verdict
from hitblow_site.base.templatetags.figures import percent

NARROWEST_STRIP, CHARACTER = 240, 8
"""In pixels. A block shows its count only if that fits on the narrowest screen."""

PLAINLY_SMALLER = 0.9
"""A block that is this share of another, or less, is seen to be smaller."""


class Block(NamedTuple):
    score: Score
    answers: int
    left: float
    width: float
    """In percent of the strip."""
    wins: bool
    came: bool
    """It is the score that the guess really got."""

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    @property
    def label(self) -> str:
        text = "★" if self.wins else _figure(self.answers)
        return text if self.width / 100 * NARROWEST_STRIP >= (len(text) + 0.5) * CHARACTER else ""


class Picture(NamedTuple):
    why: str
    played: list[Block]
    best: list[Block]
    """Empty if the played guess was the best."""

    @property
    def shows_win(self) -> bool:
        """Whether a winning block is at least a pixel wide."""
        return any(block.wins and block.width * NARROWEST_STRIP >= 100 for block in (*self.played, *self.best))


def picture(guess: GuessReview) -> Picture | None:
    """None for playing the last answer left, which needs no explaining."""
    if guess.best == guess.played and guess.before == 1:
        return None
    best = [] if guess.best == guess.played else blocks(guess.best)
    return Picture(_why(guess), blocks(guess.played, guess.score), best)


def blocks(guess: Forecast, came: Score | None = None) -> list[Block]:
    """The largest first, and the winning score last."""
    total, left, strip = sum(answers for _score, answers in guess.split), 0.0, []
    for score, answers in sorted(guess.split, key=lambda group: (-group[1], group[0])):
        width = 100 * answers / total
        strip.append(Block(score, answers, left, width, score.hits == len(guess.code), score == came))
        left += width
    return strip


def _why(guess: GuessReview) -> str:
    """One sentence that says what the picture shows: why the best guess beats the played one, if it does."""
    if guess.skill is None:
        return _("Every opening guess splits the answers in the same way.")
    if guess.best == guess.played:
        if guess.verdict == Verdict.WAIT:
            return _("Waiting told the opponent nothing, and no other guess had a better winning chance.")
        if guess.played.chance is not None:
            return _("No guess would have given a better chance of winning.")
        return _("The solver found no better way to split these %(count)s answers.") % {"count": _figure(guess.before)}
    if guess.before == 1:
        return _("Only one answer was left, and playing it would have won.")
    if guess.best.chance is not None and guess.played.chance is not None:
        return _why_in_a_duel(guess, percent(guess.best.chance), percent(guess.played.chance))
    return _why_alone(guess.best, guess.played)


def _why_in_a_duel(guess: GuessReview, best: str, played: str) -> str:
    if best == played:
        return _("The best guess has only a slightly better chance of winning.")
    if guess.best.waits:
        text = _(
            "Waiting was best, because any new clue helps the opponent, who gets to use it first. "
            "Repeating a guess keeps a winning chance of %(best)s, and this one %(played)s."
        )
    elif guess.best.expected_left > guess.played.expected_left:
        text = _(
            "The opponent moves next, so the best guess leaves them larger groups: "
            "its winning chance is %(best)s, and this one’s %(played)s."
        )
    elif guess.best.candidate and not guess.played.candidate:
        return _("The best guess could have won at once, and this one could not.")
    else:
        text = _(
            "With the opponent moving next, the best guess has a winning chance of %(best)s, and this one %(played)s."
        )
    return text % {"best": best, "played": played}


def _why_alone(best: Forecast, played: Forecast) -> str:
    """Names the plainest of the best guess's advantages that is true here."""
    if len(played.split) == 1:
        return _("Every answer left gives this guess the same score, so it could tell nothing.")
    if best.worst_case <= PLAINLY_SMALLER * played.worst_case:
        text = _("This guess could leave as many as %(played)s answers, and the best guess %(best)s at most.")
        return text % {"played": _figure(played.worst_case), "best": _figure(best.worst_case)}
    if len(best.split) > len(played.split):
        text = _("The best guess splits the answers into %(best)s groups, and this one into only %(played)s.")
        return text % {"best": len(best.split), "played": len(played.split)}
    if best.candidate and not played.candidate:
        return _("The best guess could have won at once, and this one could not.")
    if best.expected_left < played.expected_left:
        return _("The best guess splits the answers more evenly.")
    return _("The best guess leaves groups that are quicker to finish.")


def _figure(count: int) -> str:
    return number_format(count, force_grouping=True)
