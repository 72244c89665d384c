from datetime import timedelta

from django.utils import timezone

from games.engine import Reason
from games.engine.rating import Skill, rate
from games.matches.models import Rating
from games.models import Game, Result, Seat

DAILY_MATCHES_PER_PAIR = 10
MATCHES_TO_ESTABLISH = 10
OPPONENTS_TO_ESTABLISH = 5


def rating_of(user_id: int) -> Rating:
    return Rating.objects.filter(user=user_id).first() or Rating(user_id=user_id)


def may_be_rated(one: int, other: int) -> bool:
    """Two players can only move each other so far in a day."""
    recent = Seat.objects.filter(user=one, game__rated=True, game__created_at__gt=timezone.now() - timedelta(days=1))
    return recent.filter(game__seats__user=other).exclude(result=Result.VOID).count() < DAILY_MATCHES_PER_PAIR


def apply(game: Game) -> None:
    """Runs inside the transaction that ends `game`."""
    ids = [seat.user_id for seat in game.seated if seat.user_id]
    if not game.rated or game.reason == Reason.ABORTED or len(ids) < 2:
        return
    Rating.objects.bulk_create([Rating(user_id=user_id) for user_id in sorted(ids)], ignore_conflicts=True)
    locked = {
        rating.user_id: rating for rating in Rating.objects.filter(user__in=ids).order_by("pk").select_for_update()
    }
    first, second = ratings = [locked[user_id] for user_id in ids]
    skills = rate(Skill(first.mean, first.deviation), Skill(second.mean, second.deviation), game.winner)
    for seat, rating, skill in zip(game.seated, ratings, skills, strict=True):
        seat.rating_change = round(skill.mean) - rating.value
        seat.save(update_fields=["rating_change"])
        rating.mean, rating.deviation, rating.value = *skill, round(skill.mean)
        rating.matches += 1
        rating.played_at = game.ended_at or timezone.now()
        rating.established = rating.established or _has_proved(rating)
        rating.save()


def _has_proved(rating: Rating) -> bool:
    if rating.matches < MATCHES_TO_ESTABLISH:
        return False
    rated = Seat.objects.filter(user=rating.user_id, rating_change__isnull=False).values("game")
    opponents = Seat.objects.filter(game__in=rated, user__isnull=False).exclude(user=rating.user_id)
    return opponents.values("user").distinct().count() >= OPPONENTS_TO_ESTABLISH
