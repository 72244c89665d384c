"""Granting and correcting awards. A correction returns a line for the staff log, or "" if none was needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Count, F, Q

from accounts.models import User
from arena import tallies
from arena.models import Award, Event, Total
from arena.pricing import Price
from games.models import Game


def grant(game: Game, user_id: int) -> Award:
    """Runs inside the transaction that ends `game`, which happens once."""
    assert game.ended_at
    price = Price.under(Event.objects.live(game.ended_at), game.length)
    award = Award.objects.create(
        game=game,
        user_id=user_id,
        level=price.level,
        multiplier=price.multiplier,
        event=price.event,
        event_name=price.event.name if price.event else "",
        points=price.points,
        awarded_at=game.ended_at,
    )
    total = tallies.add_points(award, award.points)
    game.prize = _prize(award) | {"total": total, "rank": _rank_of(total, user_id)}
    game.save(update_fields=["prize"])
    return award


def _rank_of(total: int, user_id: int) -> int | None:
    """The player's place by points of all time, in one walk of its index. None if they are on no leaderboard."""
    at_least = Total.objects.filter(period=Total.ALL_TIME, points__gte=total).exclude(user__in=User.objects.unlisted())
    found = at_least.aggregate(
        ahead=Count("user", filter=Q(points__gt=total)), own=Count("user", filter=Q(user=user_id))
    )
    return 1 + found["ahead"] if found["own"] else None


def void(award: Award) -> str:
    return "Voided." if _set_voided(award, True) else ""


def restore(award: Award) -> str:
    return "Restored." if _set_voided(award, False) else ""


def set_price(award: Award, price: Price) -> None:
    with _revising(award):
        if award.event != price.event:
            award.event, award.event_name = price.event, price.event.name if price.event else ""
        award.multiplier, award.points = price.multiplier, price.points


def _set_voided(award: Award, voided: bool) -> bool:
    with _revising(award):
        changed, award.voided = award.voided != voided, voided
    return changed


@contextmanager
def _revising(award: Award) -> Iterator[None]:
    """Takes the award out of its totals while it is changed, because it may move to another event's."""
    with transaction.atomic():
        User.objects.lock(award.user_id)
        award.refresh_from_db()
        tallies.add_points(award, -award.worth)
        yield
        award.save()
        tallies.add_points(award, award.worth)
        tallies.record_level(award.user_id, award.level)
        # The total and rank of the winning moment no longer hold, so the board stops showing them.
        Game.objects.filter(pk=award.game_id).update(prize=_prize(award), version=F("version") + 1)


def _prize(award: Award) -> dict[str, Any]:
    return {"points": award.worth, "multiplier": award.multiplier}
