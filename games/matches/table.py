"""What two players share beside the board: who is there, and rematches. None of it raises a game's version."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext as _

from accounts import friends
from accounts.models import Block, Connection, User
from accounts.players import Player
from games import play, store
from games.formats import Format
from games.matches.modes import MATCHES
from games.matches.refusals import NotFriends
from games.matches.seating import seat_players
from games.models import Game, Seat
from games.modes import MODES
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.realtime.announce import Message, announce
from hitblow_site.base.realtime.sockets import Frame
from hitblow_site.base.web.refusals import NotAllowed

PHRASES = ["hello", "good_luck", "nice", "close", "good_game", "thanks"]
CHANGED: Message = {"type": "table.changed"}

View = tuple[str, Player]
"""A game's id, and who is looking at its table."""


class Sitter(NamedTuple):
    """One seat of a table, and the rematch that has followed its game."""

    user_id: int | None
    present: bool
    wants_rematch: bool
    mode: str
    rematch: str | None
    rematch_ending: str | None


def frames(views: Collection[View]) -> dict[View, Frame]:
    """The table frame for each view, in two queries however many there are."""
    here = Connection.objects.live().filter(user=OuterRef("user"), group=Concat(Value("game."), OuterRef("game")))
    seats = Seat.objects.filter(game__in=JsonIds({game_id for game_id, _viewer in views})).annotate(here=Exists(here))
    fields = ("user", "here", "wants_rematch", "mode", "game__rematch", "game__rematch__reason")
    tables: dict[str, list[Sitter]] = defaultdict(list)
    for game_id, *sitter in seats.order_by("game", "index").values_list("game", *fields):
        tables[game_id].append(Sitter(*sitter))
    people = {viewer.user_id for _id, viewer in views} | {each.user_id for table in tables.values() for each in table}
    blocks = friends.blocks_between(list(filter(None, people)))
    return {
        (game_id, viewer): _frame(tables[game_id], viewer.user_id, blocks)
        for game_id, viewer in views
        if game_id in tables
    }


def _frame(table: list[Sitter], viewer: int | None, blocks: set[tuple[int, int]]) -> Frame:
    """A blocker sees nothing of the blocked player. The blocked player sees an opponent who offers nothing."""
    blocked = [(viewer, each.user_id) in blocks for each in table]
    online = [each.present and not hidden for each, hidden in zip(table, blocked, strict=True)]
    offers = [
        there and each.wants_rematch and (each.user_id, viewer) not in blocks
        for each, there in zip(table, online, strict=True)
    ]
    game = table[0]
    playing = viewer is not None and any(each.user_id == viewer for each in table)
    return {
        "type": "table",
        "online": online,
        "offers": offers,
        "blocked": blocked,
        "rematch": game.rematch if playing or game.rematch_ending or MODES[game.mode].watchable else None,
        "rematch_over": bool(game.rematch_ending),
    }


def say(group: str, player: Player, seat: int, phrase: str) -> None:
    """Sends a phrase round the table. The message names those present who have blocked its speaker."""
    blocks = Block.objects.filter(receiver=player.user_id, sender__connections__group=group)
    blockers = " ".join(map(str, blocks.values_list("sender", flat=True)))
    announce(group, {"type": "phrase.said", "seat": seat, "phrase": phrase, "blockers": blockers})


def reaches(phrase: Message, listener: Player) -> bool:
    return str(listener.user_id) not in str(phrase.get("blockers", "")).split()


def end_abandoned_offer(game: Game, seat: Seat) -> None:
    """Withdraws the offer of a player who comes back to a table where they have no other page open.

    An absent player's offer is not shown, so ending it here ends it for good. Their leaving cannot be relied on
    for that, since a killed process sees nobody leave.
    """
    if not Connection.objects.live().filter(user=seat.user_id, group=game.group).exists():
        Seat.objects.filter(pk=seat.pk).update(wants_rematch=False)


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
    table = frames([(game_id, player)])[game_id, player]
    if any(table["blocked"]):
        raise NotAllowed(_("You have blocked this player."))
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
        format=Format.of(game),
    )
