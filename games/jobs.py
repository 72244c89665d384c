import asyncio

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from games import backlog, clock, ownership, store
from games.consumers import GameSocket
from games.models import Game, Seat
from games.snapshot import state_frame
from hitblow_site.base.background import pools
from hitblow_site.base.background.ticker import HOUR, every
from hitblow_site.base.db.json_ids import JsonIds

every(1)(clock.settle_all)


@every(1)
async def resend_missed_versions() -> None:
    """Makes up for any announcement that was lost, or never made."""
    if not (sockets := GameSocket.local()):
        return
    stored = await pools.TICKER.run(_versions, {socket.game_id for socket in sockets})
    if behind := [socket for socket in sockets if socket.version < stored.get(socket.game_id, 0)]:
        frames = await pools.TICKER.run(_frames, {socket.game_id for socket in behind})
        for socket in behind:
            if socket.game_id in frames:
                await socket.send_version(*frames[socket.game_id])


def _versions(game_ids: set[str]) -> dict[str, int]:
    return dict(Game.objects.filter(pk__in=JsonIds(game_ids)).values_list("pk", "version"))


def _frames(game_ids: set[str]) -> dict[str, tuple[int, str]]:
    return {game.pk: (game.version, state_frame(game)) for game in store.load_many(game_ids)}


@every(5)
async def analyse_backlog() -> None:
    """Rests after each game, so that it takes no more than ANALYSIS_SHARE of this process's time from live play."""
    if share := settings.ANALYSIS_SHARE:
        for game_id in await pools.CHORES.run(backlog.claim):
            seconds = await pools.CHORES.run(backlog.analyse, game_id)
            await asyncio.sleep(seconds / share - seconds)


@every(HOUR)
def forget_old_guests() -> None:
    """Erases the guests who have stopped playing. Their latest game decides, so that a long streak is safe."""
    guests = Seat.objects.exclude(guest="")
    latest = guests.values("guest").annotate(latest=Max("game__created_at"))
    gone = latest.filter(latest__lt=timezone.now() - settings.GUEST_RETENTION).values("guest")
    ownership.erase(guests.filter(guest__in=gone))
