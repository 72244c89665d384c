"""What two players share beside the board: who is there, and rematches. None of it raises a game's version."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext as _

from accounts import friends
from accounts.models import Connection, User
from accounts.players import Player
from games import play, store
from games.matches.modes import MATCHES
from games.matches.refusals import NotFriends
from games.matches.seating import seat_players
from games.models import Game, Seat
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.realtime.announce import Message, announce
from hitblow_site.base.realtime.sockets import Frame
from hitblow_site.base.web.refusals import NotAllowed

PHRASES = ["hello", "good_luck", "nice", "close", "good_game", "thanks"]
CHANGED: Message = {"type": "table.changed"}


def frames(game_ids: Collection[str]) -> dict[str, Frame]:
    """Each game's table frame, in one query."""
    here = Connection.objects.live().filter(user=OuterRef("user"), group=Concat(Value("game."), OuterRef("game")))
    seats = Seat.objects.filter(game__in=JsonIds(game_ids)).annotate(here=Exists(here)).order_by("game", "index")
    tables: dict[str, Frame] = {}
    for game_id, online, wants, rematch in seats.values_list("game", "here", "wants_rematch", "game__rematch"):
        table = tables.setdefault(game_id, {"type": "table", "online": [], "offers": [], "rematch": rematch})
        table["online"].append(online)
        table["offers"].append(online and wants)  # an offer stands only while its maker is there to start
    return tables


@transaction.atomic
def answer_rematch(game_id: str, player: Player, wanted: bool) -> None:
    """When both want one, it starts with the other player first. Saying no also clears the opponent's offer."""
    game = store.load(game_id)
    seat = play.require_seat(game, player)
    if game.running or not game.traits.table:
        raise NotAllowed(_("A rematch can be offered once a match has ended."))
    first, second = (each.user_id for each in game.seated)
    if first is None or second is None:
        raise NotAllowed(_("That player is not available."))
    User.objects.lock(first, second)
    announce(game.group, CHANGED)
    if not wanted:
        game.seats.update(wants_rematch=False)
        return
    if MATCHES[game.mode].friends_only and not friends.are_friends(first, second):
        raise NotFriends(_("You can only challenge your friends."))
    game.seats.filter(pk=seat.pk).update(wants_rematch=True)
    table = frames([game_id])[game_id]
    if table["offers"][1 - seat.index] and not table["rematch"]:
        _start_rematch(game, second, first)


def _start_rematch(game: Game, first: int, second: int) -> None:
    assert game.turn_seconds
    wins = [seat.series_score for seat in game.seated]
    seat_players(
        MATCHES[game.mode],
        first,
        second,
        wins=(wins[1], wins[0]),
        turn_seconds=game.turn_seconds,
        rematch_of=game,
    )
