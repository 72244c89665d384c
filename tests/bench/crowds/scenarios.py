"""Each scenario takes a Site, and gives its figures in words and whether they meet the target."""

import asyncio
import time
from collections import Counter
from dataclasses import replace

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from accounts.models import User
from games import store
from games.engine import DUEL, Reason
from games.matches.models import TURN_SECONDS
from games.matches.modes import RANDOM_MATCH
from games.models import Game, Seat
from hitblow_site.settings import ACCOUNT_RATE_LIMITS
from tests.bench.crowds.race import full_race
from tests.bench.crowds.site import LARGEST_CROWD
from tests.bench.population import Sql, insert
from tests.bench.sockets.client import Match, play_to_the_end
from tests.support.clients import PASSWORD, miss

CLASSROOM = 40
SLOWEST_GUESS = 1
GUESS_EVERY = 0.25
GAMES_EXPORTED = 20_000
MOST_MEGABYTES_FOR_EXPORTS = 50
"""Above the process's peak before them. One export's file is a fifth of that."""


async def sign_ups(site):
    return await _beside_a_match(site, [_sign_up(site, number) for number in range(CLASSROOM)])


async def sign_ins(site):
    pupils = site.accounts(CLASSROOM, "pupil", _real_hash())
    forms = [site.submit("/accounts/login/", login=pupil.username, password=PASSWORD) for pupil in pupils]
    return await _beside_a_match(site, forms)


async def too_many_sign_ups(site):
    allowed = int(ACCOUNT_RATE_LIMITS["signup"].partition("/")[0])
    replies = await asyncio.gather(*(_sign_up(site, number) for number in range(LARGEST_CROWD)))
    admitted = sum(map(_got_in, replies))
    told = sum(reply.status_code == 429 and "Retry-After" in reply.headers for reply in replies)
    figures = f"{admitted} of {LARGEST_CROWD} got in under a limit of {allowed}, {told} got 429 with Retry-After"
    return figures, admitted == User.objects.count() == allowed == LARGEST_CROWD - told


async def arrivals(site):
    players, began = site.accounts(LARGEST_CROWD), time.perf_counter()
    visits = await asyncio.gather(*(_visit(site, *player) for player in players.items()), return_exceptions=True)
    seconds = time.perf_counter() - began
    finished = Seat.objects.filter(game__reason__in=[Reason.SOLVED, Reason.EXHAUSTED]).count()
    failures = Counter(repr(visit)[:100] for visit in visits if isinstance(visit, BaseException))
    for visit in visits:
        if isinstance(visit, list):
            await asyncio.gather(*(link.close() for link in visit))
    figures = f"{finished} of {LARGEST_CROWD} finished a match in {seconds:.1f} s {dict(failures) or ''}"
    return figures, finished == LARGEST_CROWD and not failures


async def exports(site):
    [(user, cookie)] = site.accounts(1, password=_real_hash()).items()
    game = {"mode": "solo", "symbols": "123456", "length": 4, "repeats": False, "limit": 10, "answer": "4152"}
    played = {"codes": "1234 2156 3561 4125 4152", "reason": "solved", "winner": 0}
    insert(Game, GAMES_EXPORTED, id=Sql("'g' || i"), **game, **played)
    insert(Seat, GAMES_EXPORTED, game_id=Sql("'g' || i"), index=0, user_id=user.pk, mode="solo", result="win", tries=5)
    await site.submit("/accounts/reauthenticate/", cookie, password=PASSWORD)
    peaks, whole = [site.peak_megabytes], True
    for at_once in (1, 5):
        replies = await asyncio.gather(*(site.get("/accounts/export/", cookie) for _ in range(at_once)))
        whole &= all(reply.status_code == 200 and len(reply.json()["games"]) == GAMES_EXPORTED for reply in replies)
        peaks.append(site.peak_megabytes)
    figures = "peak memory {:.0f} MB before, {:.0f} MB for one, {:.0f} MB for five at once".format(*peaks)
    return figures + ("" if whole else "; not all whole"), whole and peaks[-1] - peaks[0] < MOST_MEGABYTES_FOR_EXPORTS


SCENARIOS = {
    "sign-ups": sign_ups,
    "sign-ins": sign_ins,
    "too-many": too_many_sign_ups,
    "arrivals": arrivals,
    "exports": exports,
    "race": full_race,
}


async def _beside_a_match(site, forms):
    """Sends the forms at once, and times the guesses of a match until the last form is answered."""
    players = site.accounts(2)
    seats = [Seat(user=user, rating=1500) for user in players]
    game = store.create(RANDOM_MATCH, replace(DUEL, limit=900), seats, turn_seconds=TURN_SECONDS)
    match = Match([await site.board(game.pk, cookie) for cookie in players.values()], [], miss(game))
    await match.guess()
    began, replies, guesses = time.perf_counter(), asyncio.gather(*forms), []
    while not replies.done():
        guesses.append(await match.guess())
        await asyncio.wait([replies], timeout=GUESS_EVERY)
    seconds, admitted = time.perf_counter() - began, sum(map(_got_in, replies.result()))
    await match.close()
    figures = f"{admitted} of {len(forms)} got in within {seconds:.1f} s, "
    figures += f"the slowest of {len(guesses)} guesses took {max(guesses) * 1000:.0f} ms"
    if others := [reply.status_code for reply in replies.result() if not _got_in(reply)]:
        figures += f"; the others got {others}"
    return figures, admitted == len(forms) and max(guesses) < SLOWEST_GUESS


async def _visit(site, user, cookie):
    """Opens /play/, queues, opens the board's page, and plays. Gives the sockets, which that page would keep open."""
    (await site.get("/play/", cookie)).raise_for_status()
    lobby = await site.lobby(cookie)
    await lobby.send("seek")
    game_id = (await lobby.next("matched"))["game"]
    await lobby.close()
    (await site.get(f"/games/{game_id}/", cookie)).raise_for_status()
    lobby, board = await asyncio.gather(site.lobby(cookie), site.board(game_id, cookie))
    await lobby.next("lobby")
    await play_to_the_end(board, user.username)
    return [lobby, board]


def _sign_up(site, number):
    name = f"pupil{number}"
    return site.submit("/accounts/signup/", username=name, email=f"{name}@example.com", password1=PASSWORD)


def _got_in(reply):
    return reply.is_redirect and "sessionid" in reply.cookies


def _real_hash():
    """Of PASSWORD. This process's own settings would give a cheap one."""
    hasher = PBKDF2PasswordHasher()
    return hasher.encode(PASSWORD, hasher.salt())
