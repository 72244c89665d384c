"""What is waiting for one member of staff, and what is going on. They get only what their admin lists would show."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.contrib import admin
from django.db.models import Count, Min, Model, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from arena.models import Event
from arena.models.event import players_in_event
from arena.races import listing
from arena.races.models import Edition, Race, Tournament
from games.matches.modes import MATCHES
from games.models import Game
from hitblow_site.base.web.staff import Inbox, StaffAdmin, off_limits
from hitblow_site.pages.models import Bulletin

SOON = timedelta(days=7)
MOST_LISTED = 5
"""Of each kind."""
MOST_ENDED = 3

_OF_A_TOURNAMENT = Q(tournament__in=Tournament.objects.all())
"""Asked whether the tournament is null, SQLite would read every sprint and race that is stored."""


class Waiting(NamedTuple):
    name: str
    url: str
    open: int
    oldest: datetime | None


class Happening(NamedTuple):
    kind: str
    name: str
    url: str
    starts_at: datetime
    ends_at: datetime
    players: int | None
    """None for an announcement, and for an event that has not begun, since nobody enters one."""


class Desk:
    def __init__(self, request: HttpRequest) -> None:
        self.now = timezone.now()
        self._pages = {
            model: pages
            for model, pages in admin.site._registry.items()
            if isinstance(pages, StaffAdmin) and pages.has_view_permission(request)
        }
        self.to_add = [
            (model._meta.verbose_name, _url(model, "add"))
            for model in (Bulletin, Event, Tournament)
            if admin.site.get_model_admin(model).has_add_permission(request)
        ]
        # Read once, because finding the staff among all players is the slowest part of each list.
        self._off_limits = User.objects.filter(pk__in=list(off_limits(request).values_list("pk", flat=True)))

    def waiting(self) -> list[Waiting]:
        return [
            Waiting(
                str(model._meta.verbose_name_plural).capitalize(),
                _url(model, "changelist"),
                **self._allowed(model.objects.filter(closed=False)).aggregate(  # type: ignore[attr-defined]
                    open=Count("pk"), oldest=Min("created_at")
                ),
            )
            for model, pages in self._pages.items()
            if isinstance(pages, Inbox)
        ]

    def has_schedule(self) -> bool:
        return any(model in self._pages for model in (Bulletin, Event, Edition, Race, Game))

    def matches(self) -> list[tuple[str, int]]:
        """How many of each mode are being played."""
        running = self._allowed(Game.objects.filter(deadline__isnull=False, mode__in=MATCHES))
        return [(str(MATCHES[mode].label), count) for mode, count in running.values_list("mode").annotate(Count("pk"))]

    def live(self) -> list[Happening]:
        hosted = Race.objects.filter(over=False, ends_at__gt=self.now, is_sprint=False).exclude(_OF_A_TOURNAMENT)
        found = [
            *self._bulletins(starts_at__lte=self.now, ends_at__gt=self.now),
            *self._events(Event.objects.live(self.now)),
            *self._editions(listing.coming().filter(starts_at__lte=self.now)),
            *(
                _race("Race", race, _url(Race, "change", race.pk))
                for race in listing.with_players(self._allowed(hosted)).order_by("-players", "pk")[:MOST_LISTED]
            ),
        ]
        return sorted(found, key=lambda each: each.ends_at)

    def coming(self) -> list[Happening]:
        soon = {"starts_at__gt": self.now, "starts_at__lte": self.now + SOON}
        found = [
            *(each._replace(players=None) for each in self._events(Event.objects.upcoming(self.now).filter(**soon))),
            *self._editions(listing.coming().filter(**soon)),
            *self._bulletins(**soon),
        ]
        return sorted(found, key=lambda each: each.starts_at)

    def ended(self) -> list[Happening]:
        found = [
            *self._events(Event.objects.ended(self.now), MOST_ENDED),
            *self._editions(listing.past().filter(_OF_A_TOURNAMENT).prefetch_related(None), MOST_ENDED),
        ]
        return sorted(found, key=lambda each: each.ends_at, reverse=True)

    def _allowed(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        pages = self._pages.get(rows.model)
        return rows.exclude(pk__in=pages.cases_of(self._off_limits).values("pk")) if pages else rows.none()

    def _bulletins(self, **when: datetime) -> list[Happening]:
        return [
            Happening("Announcement", each.name, _url(Bulletin, "change", each.pk), each.starts_at, each.ends_at, None)
            for each in self._allowed(Bulletin.objects.filter(**when)).order_by("starts_at")[:MOST_LISTED]
        ]

    def _events(self, rows: QuerySet[Event], most: int = MOST_LISTED) -> list[Happening]:
        return [
            Happening("Event", str(each), _url(Event, "change", each.pk), each.starts_at, each.ends_at, each.players)
            for each in self._allowed(rows).annotate(players=players_in_event())[:most]
        ]

    def _editions(self, rows: QuerySet[Any], most: int = MOST_LISTED) -> list[Happening]:
        shown = rows[:most] if Edition in self._pages else []
        return [_race("Tournament", each, _url(Edition, "change", each.pk)) for each in shown]


def _race(kind: str, race: Any, url: str) -> Happening:
    return Happening(kind, race.title, url, race.starts_at, race.ends_at, race.players)


def _url(model: type[Model], view: str, *args: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)
