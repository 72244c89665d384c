"""Which mistakes a player is to try again, and when."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Case, F, When
from django.utils import timezone

from accounts.players import Player
from games import store
from games.daily.models import Daily
from games.engine.review import GuessReview, Review
from games.models import Game, Seat
from games.training.mistakes import retries
from games.training.mistakes.models import Mistake, MistakeQuerySet
from games.training.mistakes.retries import Retry
from hitblow_site.base.web.refusals import Refusal

RECENT = timedelta(days=30)
"""A mistake is kept this long after its game ended, or after it last came back."""
MOST_PER_GAME = 5
"""So that one long game does not crowd out the rest."""
SHORTEST_REST = timedelta(hours=1)
"""A miss just before midnight rests this long all the same, or its best guess could be copied at once."""
LOOK_AHEAD = 20
"""How many mistakes are looked through for one that need not wait."""


class Turn(NamedTuple):
    """What `/mistakes/` has for a player at this moment."""

    retry: Retry | None
    due: int
    obstacle: Refusal | None = None
    """Why there is no position, although some are due."""


def collect(game: Game, review: Review) -> None:
    """Keeps the worst guesses of each person in a recent game. Doing it again changes nothing.

    A game with a hint is left out, since nothing says which of its guesses were the player's own. So is a game of one
    digit, in which any new guess is the best.
    """
    assert game.ended_at
    if game.hinted or game.length == 1 or game.ended_at < timezone.now() - RECENT:
        return
    found = [
        Mistake(seat=seat, number=guess.number, skill=guess.skill or 0, due_at=game.ended_at)
        for seat in game.seated
        if seat.user_id or seat.guest
        for guess in _worst(review, seat.index)
    ]
    Mistake.objects.bulk_create(found, ignore_conflicts=True)


def _worst(review: Review, seat: int) -> list[GuessReview]:
    """One for each position: a guess that told nothing leaves the next guess with the same answers."""
    poor = [guess for guess in review.guesses if guess.seat == seat and guess.verdict.is_mistake]
    by_position: dict[int, GuessReview] = {}
    for guess in sorted(poor, key=lambda guess: guess.skill or 0):
        if guess.best != guess.played:
            by_position.setdefault(guess.before, guess)
    return list(by_position.values())[:MOST_PER_GAME]


def mistakes_of(player: Player) -> MistakeQuerySet:
    return Mistake.objects.filter(seat__in=Seat.objects.of(player))


def count_due(player: Player) -> int:
    return mistakes_of(player).due(timezone.now()).count()


def next_turn(player: Player) -> Turn:
    """The worst mistake that is due and may be tried. Of equal ones, the latest."""
    due = mistakes_of(player).due(timezone.now()).order_by("skill", "-due_at", "number")
    worst = list(due.values_list("seat__game", "seat__index", "number")[:LOOK_AHEAD])
    if not worst:
        return Turn(None, 0)
    games = {game.pk: game for game in store.load_many({game_id for game_id, _seat, _number in worst})}
    running, obstacle = retries.games_that_count(player), None
    for retry in (Retry(games[game_id], seat, number) for game_id, seat, number in worst if game_id in games):
        if not (obstacle := retries.obstacle(retry, running)):
            return Turn(retry, due.count())
    return Turn(None, due.count(), obstacle)


def unanalysed(player: Player) -> int:
    """How many of the player's recent games have yet to be searched for mistakes."""
    return Seat.objects.of(player).filter(game__ended_at__gte=timezone.now() - RECENT, analysis=None).count()


def record(seat: Seat, number: int, well: bool) -> Mistake | None:
    """Notes an answer, and returns the mistake as it then stands, or None if this guess is not kept as one.

    Only a mistake that is due can be cleared or missed, and either ends its being due. So the day's first answer
    decides, however many taps or tabs send one.
    """
    mistake, now = Mistake.objects.filter(seat=seat, number=number), timezone.now()
    if well:
        mistake.due(now).update(cleared_at=now)
    else:
        missed = Case(When(due_at__lte=now, then=1), default=0)
        mistake.open().update(misses=F("misses") + missed, due_at=_comes_back(now))
    return mistake.first()


def _comes_back(now: datetime) -> datetime:
    return max(Daily.ends_at(Daily.today()), now + SHORTEST_REST)


def forget_old() -> None:
    Mistake.objects.filter(due_at__lt=timezone.now() - RECENT).delete()
