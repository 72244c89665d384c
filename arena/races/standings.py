"""A race as clients see it. One read and one encoding of its rows serve every viewer."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, Self

from accounts import avatars
from accounts.players import Player
from arena.races.models import Entrant, Race
from hitblow_site.base.db.compiled import Compiled
from hitblow_site.base.db.json_ids import JsonIds

ROWS_SHOWN = 50
"""While a race runs, all that anyone but its host is sent."""

Json = dict[str, Any]


class _Entry(NamedTuple):
    race: str
    id: int
    user: int | None
    user__username: str | None
    user__is_active: bool | None
    guest: str
    nickname: str
    struck: str
    points: int
    solved: int


_ENTRIES = Compiled(
    Entrant.objects.filter(race__in=JsonIds.param("races", str)).best_first().values_list(*_Entry._fields)
)
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Standings:
    def __init__(self, race: Race, entries: Sequence[_Entry]) -> None:
        self.race = race
        self.rows: list[Json] = []
        self._places: dict[Player, int] = {}
        self._struck: dict[Player, str] = {}
        for entry in entries:
            player = Player(entry.user, entry.guest)
            if entry.struck:
                self._struck[player] = entry.struck
            else:
                self._places[player] = len(self.rows)
                self.rows.append(_row(entry, rank=len(self.rows) + 1))
        for by_player in (self._places, self._struck):  # an erased player is not every visitor
            by_player.pop(Player(), None)

    @classmethod
    def of(cls, race_id: str) -> Self:
        return cls.of_many([race_id])[race_id]

    @classmethod
    def of_many(cls, race_ids: Collection[str]) -> dict[str, Self]:
        """In two queries. The races come first, so one that is over comes with its final points."""
        races = list(Race.objects.filter(pk__in=JsonIds(race_ids)).select_related("tournament"))
        entries = defaultdict(list)
        for entry in map(_Entry._make, _ENTRIES.rows(races=list(race_ids))):
            entries[entry.race].append(entry)
        return {race.pk: cls(race, entries[race.pk]) for race in races}

    def seen_by(self, viewer: Player) -> Json:
        rows = self.rows if self._sees_all(viewer) else self.rows[:ROWS_SHOWN]
        return self._terms | {"rows": rows} | self._personal(viewer)

    def frame_for(self, viewer: Player) -> str:
        """`seen_by` as a socket's frame. Only the viewer's own part is encoded for each socket."""
        shared = self._with_all_rows if self._sees_all(viewer) else self._with_first_rows
        return f'{{"type":"race","race":{shared[:-1]},{_encode(self._personal(viewer))[1:]}}}'

    def _sees_all(self, viewer: Player) -> bool:
        return self.race.over or self.race.hosted_by(viewer)

    @cached_property
    def _with_all_rows(self) -> str:
        return _encode(self._terms | {"rows": self.rows})

    @cached_property
    def _with_first_rows(self) -> str:
        return _encode(self._terms | {"rows": self.rows[:ROWS_SHOWN]})

    @cached_property
    def _terms(self) -> Json:
        race = self.race
        return {
            "id": race.pk,
            "room": race.room or None,
            "name": race.given_name,
            "kind": race.kind,
            "minutes": race.minutes,
            "state": race.state.value,
            "starts_at": _moment(race.starts_at),
            "ends_at": _moment(race.ends_at),
            "locked": race.locked,
            "again": race.again_id,
            "players": len(self.rows),
        }

    def _personal(self, viewer: Player) -> Json:
        own = None
        if (place := self._places.get(viewer)) is not None:
            above = self.rows[place - 1] if place else None
            below = self.rows[place + 1] if place + 1 < len(self.rows) else None
            own = self.rows[place] | {"above": above, "below": below}
        return {"own": own, "struck": self._struck.get(viewer), "hosting": self.race.hosted_by(viewer)}


def _row(entry: _Entry, rank: int) -> Json:
    """A suspended player keeps their place and loses their name, which may be why they were suspended."""
    if entry.user:
        kind, name, avatar = "user", entry.user__username if entry.user__is_active else "", avatars.of_user(entry.user)
    elif entry.guest:
        kind, name, avatar = "guest", entry.nickname, avatars.of_seed(entry.guest)
    else:
        kind, name, avatar = "deleted", "", avatars.NOBODY
    score = {"points": entry.points, "solved": entry.solved}
    return {"id": entry.id, "rank": rank, "name": name, "kind": kind, "avatar": avatar, **score}


def _moment(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z") if moment else None
