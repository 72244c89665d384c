from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from games import clock, store
from games.consumers import GameSocket
from games.models import Game, Seat
from games.snapshot import state_frame
from hitblow_site.base import pools
from hitblow_site.base.ticker import HOUR, every

every(1)(clock.settle_all)


@every(1)
async def resend_missed_versions() -> None:
    """Makes up for any announcement that was lost, or never made."""
    sockets = GameSocket.local()
    oldest = {socket.game_id: socket.version for socket in sorted(sockets, key=lambda socket: -socket.version)}
    if sockets and (missed := await pools.TICKER.run(_frames_newer_than, oldest)):
        for socket in sockets:
            if socket.game_id in missed:
                await socket.send_version(*missed[socket.game_id])


def _frames_newer_than(versions: dict[str, int]) -> dict[str, tuple[int, str]]:
    """For each game that has moved past the given version, its version and its frame."""
    stored = Game.objects.filter(pk__in=versions).values_list("pk", "version")
    behind = [game_id for game_id, version in stored if version > versions[game_id]]
    return {game.pk: (game.version, state_frame(game)) for game in store.load_many(behind)}


@every(HOUR)
def forget_old_guests() -> None:
    """By the guest's latest game and not by each game's age, so that a long streak is safe."""
    guests = Seat.objects.exclude(guest="")
    latest = guests.values("guest").annotate(latest=Max("game__created_at"))
    gone = latest.filter(latest__lt=timezone.now() - settings.GUEST_RETENTION).values("guest")
    while batch := list(guests.filter(guest__in=gone).values_list("game", flat=True)[:1000]):
        Game.objects.filter(pk__in=batch).delete()
