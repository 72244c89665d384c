"""The measurements. Each takes a fresh site, asserts that nothing was lost, and gives its figures by name."""

import asyncio
import gc
import resource
import time
from collections import Counter
from random import Random
from statistics import median, quantiles

from accounts.models import User
from games.engine import DUEL
from games.matches.models import Rating
from games.models import Game, Seat
from tests.bench import yardstick
from tests.bench.sockets.client import BOARD_QUIET, crowd, play_to_the_end
from tests.bench.sockets.servers import Site
from tests.bench.stage import sign_in

GUESS_EVERY = 10


async def flat_out(site, rounds=4):
    """50 matches, in which each player guesses the moment that the opponent's guess arrives."""
    matches = await site.matches(50)

    async def all_but_the_last_turn(match):
        match.turn = 0
        for _ in range(DUEL.limit - 1):
            await match.guess()

    async def one_round():
        site.clear_boards()
        started, cpu = time.perf_counter(), site.cpu_seconds
        await asyncio.gather(*map(all_but_the_last_turn, matches))
        spent = time.perf_counter() - started, site.cpu_seconds - cpu
        assert site.stored_guesses() == 50 * (DUEL.limit - 1)
        return spent

    await one_round()  # to warm up
    seconds, cpu = map(sum, zip(*[await one_round() for _ in range(rounds)], strict=True))
    guesses = rounds * 50 * (DUEL.limit - 1)
    await crowd(match.close() for match in matches)
    return {"guesses/s": guesses / seconds, "CPU ms/guess": 1000 * cpu / guesses}


async def steady(site, count, guesses=2):
    """`count` matches at once, each with a guess every ten seconds."""
    for match in await site.matches(3):  # what the first guess loads is no cost of a match
        await match.guess()
        await match.close()
    site.forget_games()
    idle, random = site.megabytes, Random(0)
    matches = await site.matches(count)
    await asyncio.sleep(BOARD_QUIET)

    async def play(match, offset):
        waits = []
        for turn in range(guesses):
            await asyncio.sleep(started + offset + turn * GUESS_EVERY - time.perf_counter())
            waits.append(1000 * await match.guess())
        return waits

    started, cpu = time.perf_counter() + 0.1, site.cpu_seconds
    played = await asyncio.gather(*(play(match, random.uniform(0, GUESS_EVERY)) for match in matches))
    waits = [wait for each in played for wait in each]
    figures = {
        "median ms": median(waits),
        "p99 ms": quantiles(waits, n=100)[-1],
        "CPU %": 100 * (site.cpu_seconds - cpu) / (time.perf_counter() - started),
        "MB": site.megabytes,
        "added MB": site.megabytes - idle,
    }
    assert site.stored_guesses() == count * guesses
    assert not Game.objects.exclude(reason="").exists()
    assert not any(link.connection.close_code for match in matches for link in match.boards + match.lobbies)
    site.close()  # thousands of polite goodbyes would take as long as the measurement
    await crowd(match.close() for match in matches)
    return figures


async def queue(site):
    """1,000 players ask for an opponent at the same moment."""
    users = list(site.players)[:1000]
    lobbies = await crowd(map(site.lobby, users))
    started = time.perf_counter()
    for lobby in lobbies:
        await lobby.send("seek")
    calls = await asyncio.gather(*(lobby.next("matched") for lobby in lobbies))
    await asyncio.sleep(2)  # in case anyone is about to be paired again
    told = [(user.pk, call["game"]) for user, call in zip(users, calls, strict=True)]
    assert sorted(told) == sorted(Seat.objects.values_list("user", "game"))
    assert set(Counter(game for _, game in told).values()) == {2}
    site.close()
    await crowd(lobby.close() for lobby in lobbies)
    return {"s until all are paired": max(call["at"] for call in calls) - started}


async def whole_matches(site, count=150):
    """Players queue, open the board, play to a win and a rating change, and leave."""
    users = list(site.players)[: 2 * count]
    lobbies = await crowd(map(site.lobby, users))

    async def play(user, lobby):
        await lobby.send("seek")
        board = await site.board(user, (await lobby.next("matched"))["game"])
        await play_to_the_end(board, user.username)
        await board.close()

    started, cpu = time.perf_counter(), site.cpu_seconds
    await asyncio.gather(*map(play, users, lobbies))
    figures = {
        "matches/s": count / (time.perf_counter() - started),
        "CPU ms/match": 1000 * (site.cpu_seconds - cpu) / count,
    }
    assert Game.objects.filter(reason="solved").count() == count
    assert Rating.objects.filter(matches=1).count() == 2 * count
    site.close()
    await crowd(lobby.close() for lobby in lobbies)
    return figures


SCENARIOS = {
    "flat out": (flat_out,),
    "100 matches": (steady, 100),
    "1,500 matches": (steady, 1500),
    "1,000 queue": (queue,),
    "whole matches": (whole_matches,),
}


def run(setup, names, processes, runs, release):
    """{(scenario, figure): a value per run}. Scenarios take turns, so that a slow minute falls on all alike.

    One whose name starts with "1.0.0" is that release's scenario of the rest of the name.
    """
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    gc.disable()  # the driver's pauses would count as the server's
    users = User.objects.bulk_create(User(username=f"player{n}", name_key=f"player{n}") for n in range(3000))
    players = dict(zip(users, sign_in(users), strict=True))
    figures = {}

    async def measure():
        for name in runs * names:
            if name.startswith("1.0.0 "):
                found = yardstick.measure(release, setup, name.removeprefix("1.0.0 "))
            else:
                scenario, *args = SCENARIOS[name]
                with Site(players, processes) as site:
                    found = await scenario(site, *args)
            print(f"  {name}: " + ", ".join(f"{value:.2f} {unit}" for unit, value in found.items()), flush=True)
            for unit, value in found.items():
                figures.setdefault((name, unit), []).append(value)
            gc.collect()

    asyncio.run(measure())
    return figures
