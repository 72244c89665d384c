"""Gives whoever opens a link their one game of its code."""

from dataclasses import asdict

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F

from accounts import nicknames
from accounts.players import Player
from games import store
from games.codes.models import Attempt, SetCode
from games.codes.modes import CODE
from games.codes.refusals import CodeClosed, CodeFull, OwnCode
from games.models import Game, Seat
from hitblow_site.base.web.refusals import Refusal


def join(code: SetCode, player: Player, nickname: str = "") -> Game:
    """The player's game, new or not. A guest needs a nickname to start one."""
    if code.belongs_to(player):
        raise OwnCode
    if game := _game_of(code, player):
        return game
    try:
        return _start(code, player, nickname)
    except (IntegrityError, Refusal) as error:
        if game := _game_of(code, player):  # their other request came first
            return game
        if isinstance(error, IntegrityError):
            raise nicknames.NicknameTaken from None
        raise


def obstacle(code: SetCode) -> Refusal | None:
    """Says why the link takes no new player, if it does not."""
    if not code.is_open:
        return CodeClosed()
    most = settings.MAX_PLAYERS_PER_CODE
    return CodeFull(most) if code.players >= most else None


def _game_of(code: SetCode, player: Player) -> Game | None:
    game_id = Attempt.objects.of(player).filter(code=code, listed=True).values_list("seat__game", flat=True).first()
    return store.load(game_id) if game_id else None


def _start(code: SetCode, player: Player, nickname: str) -> Game:
    if refusal := obstacle(code):
        raise refusal
    name, key = nicknames.clean(nickname, player.guest) if player.guest else ("", "")
    if key and key == code.nickname_key:
        raise nicknames.NicknameTaken
    with transaction.atomic():
        _take_a_place(code)
        game = store.create(CODE, code.rules, [Seat.for_player(player)], code.answer)
        Attempt.objects.create(code=code, seat=game.seated[0], nickname=name, nickname_key=key, **asdict(player))
    return game


def _take_a_place(code: SetCode) -> None:
    """One statement checks and counts, so that requests at the same moment can neither overfill nor outrun a close."""
    with_room = SetCode.objects.filter(pk=code.pk, closed=False, players__lt=settings.MAX_PLAYERS_PER_CODE)
    if not with_room.update(players=F("players") + 1):
        code.refresh_from_db(fields=["closed", "players"])
        raise obstacle(code) or CodeClosed()
