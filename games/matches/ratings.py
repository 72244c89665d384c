from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta

from django.utils import timezone

from games.engine import Reason
from games.engine.rating import Skill, rate
from games.matches.models import Rating
from games.models import Game, Result, Seat
from hitblow_site.base.db.batches import save_each
from hitblow_site.base.db.json_ids import JsonIds

DAILY_MATCHES_PER_PAIR = 10
MATCHES_TO_ESTABLISH = 10
OPPONENTS_TO_ESTABLISH = 5


def rating_of(user_id: int) -> Rating:
    return ratings_of([user_id])[user_id]


def ratings_of(user_ids: Collection[int]) -> dict[int, Rating]:
    stored = {rating.user_id: rating for rating in Rating.objects.filter(user__in=JsonIds(user_ids))}
    return {user_id: stored.get(user_id) or Rating(user_id=user_id) for user_id in user_ids}


def pairs_at_their_limit(user_ids: Collection[int]) -> set[frozenset[int]]:
    """The pairs among these players who have moved each other as far as two may in a day."""
    recent = Seat.objects.filter(
        user__in=JsonIds(user_ids), game__rated=True, game__created_at__gt=timezone.now() - timedelta(days=1)
    )
    players = defaultdict[str, set[int]](set)
    for game_id, user_id in recent.exclude(result=Result.VOID).values_list("game", "user"):
        players[game_id].add(user_id)
    meetings = Counter(map(frozenset, players.values()))
    return {pair for pair, count in meetings.items() if count >= DAILY_MATCHES_PER_PAIR}


def apply(games: Sequence[Game]) -> None:
    """Rates those of `games` that count. It runs inside the transaction that ends them."""
    games = [game for game in games if game.rated and game.reason != Reason.ABORTED and len(_user_ids(game)) == 2]
    if not (ids := sorted(user_id for game in games for user_id in _user_ids(game))):
        return
    Rating.objects.bulk_create([Rating(user_id=user_id) for user_id in ids], ignore_conflicts=True)
    locked = Rating.objects.filter(user__in=JsonIds(ids)).order_by("pk").select_for_update()
    ratings = {rating.user_id: rating for rating in locked}
    for game in games:
        _rate(game, [ratings[user_id] for user_id in _user_ids(game)])
    save_each([seat for game in games for seat in game.seated], "rating_change")
    for rating in ratings.values():
        rating.established = rating.established or _has_proved(rating)
    save_each(list(ratings.values()), "mean", "deviation", "value", "matches", "played_at", "established")


def _user_ids(game: Game) -> list[int]:
    return [seat.user_id for seat in game.seated if seat.user_id]


def _rate(game: Game, ratings: list[Rating]) -> None:
    first, second = (Skill(rating.mean, rating.deviation) for rating in ratings)
    for seat, rating, skill in zip(game.seated, ratings, rate(first, second, game.winner), strict=True):
        seat.rating_change = round(skill.mean) - rating.value
        rating.mean, rating.deviation, rating.value = *skill, round(skill.mean)
        rating.matches += 1
        rating.played_at = game.ended_at or timezone.now()


def _has_proved(rating: Rating) -> bool:
    if rating.matches < MATCHES_TO_ESTABLISH:
        return False
    rated = Seat.objects.filter(user=rating.user_id, rating_change__isnull=False).values("game")
    opponents = Seat.objects.filter(game__in=rated, user__isnull=False).exclude(user=rating.user_id)
    return opponents.values("user").distinct().count() >= OPPONENTS_TO_ESTABLISH
