"""A full race: 300 guests who each guess every 3 s, 50 watchers, and the host's big screen."""

import asyncio
import random
import time
from itertools import pairwise
from statistics import median, quantiles

from arena.races.models.race import MOST_PLAYERS
from tests.bench.sockets.client import Link, crowd, fitting_guess
from tests.cluster.replays import check_races_equal_a_replay

WATCHERS = 50
GUESS_EVERY = 3
SECONDS = 60
IDLE_GUESS_EVERY, IDLE_SECONDS = 0.5, 20
RACE_QUIET = 10
"""Seconds of silence after which a page wants a pong: see static/js/races/feed.js."""
GLANCE = 0.8
"""Seconds for which a page shows a solved code: see static/js/races/board.js."""

SLOWEST_STANDINGS = 2
MOST_TIMES_IDLE = 3


async def full_race(site):
    [host] = site.accounts(1).values()
    alone = await _run(site, host, racers=1, watchers=0, every=IDLE_GUESS_EVERY, seconds=IDLE_SECONDS)
    race = await _run(site, host, MOST_PLAYERS, WATCHERS, GUESS_EVERY, SECONDS)
    check_races_equal_a_replay()
    idle, busy = median(alone.guesses), median(race.guesses)
    delay = max(race.last_shown[score] - sent for score, sent in race.solves.items() if score in race.last_shown)
    gap = min(later - earlier for viewer in race.viewers for earlier, later in pairwise(viewer.arrivals))
    rate = max((len(each.arrivals) - 1) / (each.arrivals[-1] - each.arrivals[0]) for each in race.viewers)
    behind = sum(viewer.rows != race.final_rows for viewer in race.viewers)
    figures = (
        f"{len(race.guesses)} guesses, median {busy * 1000:.1f} ms against {idle * 1000:.1f} ms idle "
        f"({busy / idle:.1f}x), p99 {quantiles(race.guesses, n=100)[-1] * 1000:.0f} ms; "
        f"the next code in {median(race.deals) * 1000:.0f} ms, and {max(race.deals):.2f} s at worst; "
        f"{len(race.solves)} solves, "
        f"the slowest to reach a viewer in {delay:.2f} s; at most {rate:.2f} updates a second, {gap:.2f} s apart; "
        f"{behind} of {len(race.viewers)} viewers behind at the end; {len(race.moved_ends)} stalls; "
        f"{site.peak_megabytes:.0f} MB"
    )
    return figures, busy <= MOST_TIMES_IDLE * idle and delay <= SLOWEST_STANDINGS and rate <= 1 and not behind


class Race:
    """What the clients of one race have timed. A score is a nickname with a total of points."""

    def __init__(self, site, race_id):
        self.site, self.id = site, race_id
        self.guesses, self.deals, self.viewers = [], [], []
        self.moved_ends = set()
        """A stall of over a second counts as an outage, and moves the race's end."""
        self.solves = {}
        """When the guess that made each score was sent."""
        self.last_shown = {}
        """When each score reached the last of those who are sent it."""

    async def act(self, action, cookie, **body):
        return await self.site.call(f"/api/races/{self.id}/{action}/", cookie, **body)

    async def join(self, nickname):
        reply = await self.act("join", "", nickname=nickname)
        return nickname, await self.watch(f"sessionid={reply.cookies['sessionid']}")

    async def watch(self, cookie):
        link = await Link.open(self.site.server.port, f"/ws/races/{self.id}/", cookie, RACE_QUIET)
        self.viewers.append(viewer := Viewer(cookie, link, self.last_shown))
        return viewer

    async def play(self, nickname, viewer, every, until):
        """Everyone asks for their first code at the same moment, as pages do. Their guesses then spread out."""
        board = await self.site.board(await self._deal(viewer), viewer.cookie)
        game, due = (await board.next("state"))["game"], time.perf_counter() + random.uniform(0, every)
        while due < until:
            await asyncio.sleep(due - time.perf_counter())
            sent, due = time.perf_counter(), due + every
            await board.send("guess", code=fitting_guess(game), turn=(turn := len(game["guesses"])))
            while len((frame := await board.next("state"))["game"]["guesses"]) == turn:
                self.moved_ends.add(frame["game"]["deadline"])
            self.guesses.append(frame["at"] - sent)
            if outcome := (game := frame["game"])["outcome"]:
                self.solves[nickname, outcome["total"]] = sent
                game_id, _ = await asyncio.gather(self._deal(viewer), asyncio.sleep(min(GLANCE, every / 2)))
                await board.send("follow", game=game_id)
                game = (await board.next("state"))["game"]
        await board.close()

    async def _deal(self, viewer):
        asked = time.perf_counter()
        await viewer.link.send("next")
        frame = await viewer.replies.get()
        self.deals.append(frame["at"] - asked)
        return frame["game"]["id"]


class Viewer:
    def __init__(self, cookie, link, last_shown):
        self.cookie, self.link, self.arrivals, self.rows = cookie, link, [], []
        self.replies = asyncio.Queue()
        self.reader = asyncio.create_task(self._read(last_shown))

    async def _read(self, last_shown):
        shown = set()
        while (frame := await self.link.frames.get())["type"] != "closed":
            if frame["type"] != "race":
                self.replies.put_nowait(frame)
                continue
            self.arrivals.append(frame["at"])
            self.rows, own = frame["race"]["rows"][:50], frame["race"]["own"]
            scores = {(row["name"], row["points"]) for row in [*frame["race"]["rows"], own] if row}
            last_shown |= dict.fromkeys(scores - shown, frame["at"])
            shown = scores


async def _run(site, host, racers, watchers, every, seconds):
    race = Race(site, (await site.call("/api/races/", host, minutes=3)).json()["id"])
    players = await crowd(race.join(f"pupil{number}") for number in range(racers))
    await crowd(race.watch(cookie) for cookie in [host] + [""] * watchers)
    await race.act("start", host)
    while (await site.get(f"/api/races/{race.id}/", host)).json()["state"] == "lobby":
        await asyncio.sleep(0.1)
    until = time.perf_counter() + seconds
    await asyncio.gather(*(race.play(*player, every, until) for player in players))
    await asyncio.sleep(SLOWEST_STANDINGS)
    race.final_rows = (await site.get(f"/api/races/{race.id}/", "")).json()["rows"]
    await asyncio.gather(*(viewer.link.close() for viewer in race.viewers))
    await race.act("end", host)
    return race
