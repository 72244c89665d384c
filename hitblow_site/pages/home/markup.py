"""The parts that the home page repeats. Each is drawn once for each language, since drawing is most of its cost."""

from dataclasses import replace
from functools import cache, lru_cache

from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString

from arena.models import Event
from arena.races import listing
from games.daily.history import Entry
from hitblow_site.base.templatetags.figures import time_left
from hitblow_site.base.templatetags.multilingual import with_lang
from hitblow_site.pages.home.visit import Visit
from hitblow_site.pages.home.ways import Way

TOURNAMENTS_SHOWN = 2
TOURNAMENTS_SECONDS = 5


def ways(group: list[Way], visit: Visit, language: str) -> SafeString:
    rows = []
    for way in group:
        before, text, after = _around_the_line(way, language)
        rows += [before, escape(way.line(visit) or text), after]
    return SafeString("".join(rows))


@cache
def _around_the_line(way: Way, language: str) -> tuple[str, str, str]:
    """A way's markup before its line, its usual text, and its markup after."""
    before, after = render_to_string("pages/home/way.html", {"way": way, "line": "\0"}).split("\0")
    return before, str(way.text), after


def tournaments(visit: Visit, language: str) -> SafeString:
    """The next few, which are the same for everyone. They are kept for a moment, and never past a start or an end."""
    kept, key = caches["process"], f"tournaments:{language}"
    if (drawn := kept.get(key)) is None:
        races = listing.coming()[:TOURNAMENTS_SHOWN]
        drawn = "".join(render_to_string("races/banner.html", {"race": race}) for race in races)
        changes = [(moment - visit.now).total_seconds() for race in races for moment in (race.starts_at, race.ends_at)]
        kept.set(key, drawn, min([TOURNAMENTS_SECONDS, *(seconds - 1 for seconds in changes if seconds > 0)]))
    return SafeString(drawn)


def live_events(events: list[Event], language: str) -> SafeString:
    """They set prices, so they are read afresh. Only their drawing is kept, under all that it shows."""
    rows = []
    for event in events:
        shows = with_lang(event.local_name), event.multiplier, event.levels, event.ends_at, time_left(event.ends_at)
        rows.append(_banner(event, shows, language))
    return SafeString("".join(rows))


@lru_cache(maxsize=64)
def _banner(event: Event, shows: tuple[object, ...], language: str) -> str:
    return render_to_string("arena/live_event.html", {"event": event})


def week(entries: list[Entry], language: str) -> SafeString:
    # Without their games' ids, all who did alike on a day have the same entry.
    return SafeString("".join(_day(replace(entry, game_id=entry.game_id and "any"), language) for entry in entries))


@lru_cache(maxsize=2048)
def _day(entry: Entry, language: str) -> str:
    return render_to_string("pages/home/day.html", {"entry": entry})
