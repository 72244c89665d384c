"""An event's standings for the pages that are open on it. One read of its totals serves every viewer."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from accounts.leaderboard import Row, named_users
from arena import leaderboards
from arena.models import Event, Total
from hitblow_site.base.web.paging import PAGE_SIZE

Json = dict[str, Any]


class View(NamedTuple):
    """What one page shows of an event."""

    event_id: int
    page: int
    user_id: int | None
    circle: frozenset[int] | None = None
    """The only players to rank, for a page that shows the viewer's friends."""


class _Place(NamedTuple):
    rank: int
    user_id: int
    points: float


class _Ranking:
    """Ties share a rank, as on a Leaderboard's pages."""

    def __init__(self, best_first: Iterable[tuple[int, float]]) -> None:
        self.places: list[_Place] = []
        for number, (user_id, points) in enumerate(best_first, start=1):
            tied = self.places and self.places[-1].points == points
            self.places.append(_Place(self.places[-1].rank if tied else number, user_id, points))
        self.by_user: dict[int | None, _Place] = {place.user_id: place for place in self.places}

    def among(self, user_ids: frozenset[int]) -> "_Ranking":
        places = sorted(self.by_user[user_id] for user_id in user_ids if user_id in self.by_user)
        return _Ranking((place.user_id, place.points) for place in places)

    def seen_in(self, view: View) -> list[_Place]:
        """The page's places, with the viewer's own before or after them if it is on another page."""
        places = self.places[(view.page - 1) * PAGE_SIZE : view.page * PAGE_SIZE]
        own = self.by_user.get(view.user_id)
        return sorted({*places, own}) if own else places


def stage_of(event: Event) -> str:
    """A text that changes when the event starts, ends or is given other times. Its page is then drawn afresh."""
    return f"{event.status} {event.starts_at.timestamp():.0f} {event.ends_at.timestamp():.0f}"


def read(views: Collection[View]) -> dict[View, Json]:
    """What each view shows. One of an event that does not exist is left out."""
    by_event = defaultdict(list)
    for view in views:
        by_event[view.event_id].append(view)
    found: dict[View, Json] = {}
    for event in Event.objects.filter(pk__in=by_event):
        found |= _read_event(event, by_event[event.pk])
    return found


def _read_event(event: Event, views: list[View]) -> dict[View, Json]:
    """An event that is over has no rows, since its page stops following it."""
    everyone = _Ranking([] if event.is_over else leaderboards.points(Total.event_period(event.pk)).entries())
    rankings = {view: everyone if view.circle is None else everyone.among(view.circle) for view in views}
    seen = {view: ranking.seen_in(view) for view, ranking in rankings.items()}
    rows, stage = _as_json({place for places in seen.values() for place in places}), stage_of(event)
    return {
        view: {
            "stage": stage,
            "rows": [rows[place] for place in seen[view] if place in rows],
            "own": rows[own] if (own := ranking.by_user.get(view.user_id)) in rows else None,
            "has_next": len(ranking.places) > view.page * PAGE_SIZE,
        }
        for view, ranking in rankings.items()
    }


def _as_json(places: set[_Place]) -> dict[_Place | None, Json]:
    users = named_users([place.user_id for place in places])
    rows = {place: Row(place.rank, users[place.user_id], place.points) for place in places if place.user_id in users}
    return {
        place: {
            "rank": row.rank,
            "medal": row.has_medal,
            "name": row.user.username,
            "avatar": row.user.avatar,
            "url": row.profile_url,
            "points": row.value,
        }
        for place, row in rows.items()
    }
