"""Reviews finished games, and keeps each person's figures. No guess ever waits for it."""

from collections.abc import Callable
from functools import lru_cache

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games import kinds
from games.engine import Position, Rules
from games.engine.review import Review, review_position
from games.models import Analysis, Game, Seat
from games.refusals import NoSuchGame
from games.signals import game_analysed
from games.thinking import think
from hitblow_site.base.web.refusals import Link, NotAllowed, Refusal


@lru_cache(maxsize=32)
def review_of(position: Position) -> Review:
    """Reviews a game on the solver's threads. Cached, because a shared link is opened many times in a short while."""
    return think(_review_once, position.rules, position)


@lru_cache(maxsize=8)
def _review_once(_rules: Rules, position: Position) -> Review:
    """Both players of a match ask at the same moment. The second in the queue gets the first one's result."""
    return review_position(position)


def embargo_on(game: Game) -> Refusal | None:
    """Why the game may not be reviewed, or not yet, if its mode says so."""
    if not game.traits.reviewed:
        way_on = Link(game.title, game.get_absolute_url())
        return NotAllowed(_("This kind of game has no review. Its own page explains it."), way_on=way_on)
    return game.traits.embargo(game) if game.traits.embargo else None


def of(game: Game, seat: Seat) -> Analysis:
    """The analysis of a person's seat in a finished game: the stored one, or one worked out and stored now.

    Call it outside any transaction, since it may wait for the solver. It raises Unavailable if that is too busy.
    """
    if game.running or seat.cpu_level:
        raise ValueError("Only a person's seat in a finished game has an analysis.")
    return Analysis.objects.filter(seat=seat).first() or analyse(game)[seat.index]


def analyse(game: Game, reviewer: Callable[[Position], Review] = review_of) -> dict[int, Analysis]:
    """Works out and stores the analyses of a finished game's people, by seat. One that is already stored stays."""
    report = reviewer(game.position) if game.turn else None
    analyses = {seat.index: _summary(game, seat, report) for seat in game.seated if not seat.cpu_level}
    try:
        with transaction.atomic():
            Analysis.objects.bulk_create(analyses.values(), ignore_conflicts=True)
            if report:
                game_analysed.send(Game, game=game, review=report)
    except IntegrityError:  # its player was erased while the solver worked
        raise NoSuchGame from None
    return analyses


def _summary(game: Game, seat: Seat, report: Review | None) -> Analysis:
    assert game.ended_at
    alone = len(game.seated) == 1
    kind = kinds.kind_of(game.symbols, game.length, game.repeats) if alone else kinds.DUELS[game.variant]
    analysis = Analysis(seat=seat, kind=kind, ended_at=game.ended_at, hinted=game.hinted)
    if report:
        marks = report.seats[seat.index]
        ruled_out = [guess for guess in report.guesses if guess.seat == seat.index and guess.ruled_out_by]
        analysis.skill, analysis.luck, analysis.par = marks.skill, marks.luck, report.par
        analysis.ruled_out = len(ruled_out)
        analysis.ruled_out_poor = sum(guess.verdict.is_mistake for guess in ruled_out)
    return analysis
