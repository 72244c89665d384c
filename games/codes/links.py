"""What a setter does: make a link, from a chosen code or from a finished game, and close it."""

from dataclasses import asdict

from django.db import IntegrityError, transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import nicknames, spelling
from accounts.players import Player
from games import play, store
from games.codes.models import Attempt, SetCode
from games.codes.refusals import NoSuchCode
from games.engine import Rules
from games.refusals import refusing_moves
from hitblow_site.base.web.refusals import NotAllowed


def find(code_id: str) -> SetCode:
    code: SetCode | None = SetCode.objects.select_related("user").filter(pk=code_id).first()
    if code is None:
        raise NoSuchCode
    return code


def create(setter: Player, rules: Rules, typed: str, nickname: str = "") -> SetCode:
    """Makes a link. The code is refused just as that guess would be. A guest need not give a nickname."""
    with refusing_moves(rules):
        answer = rules.parse(typed)
    name, key = nicknames.clean(nickname, setter.guest) if setter.guest and spelling.plain(nickname) else ("", "")
    code = SetCode(answer=answer, nickname=name, nickname_key=key, language=get_language(), **asdict(rules))
    code.user_id, code.guest = setter.user_id, setter.guest
    code.save(force_insert=True)
    return code


def create_from_game(setter: Player, game_id: str, nickname: str = "") -> SetCode:
    """The one link of a finished solo game, new or not. The game is the setter's result, if they guessed in it."""
    game = store.load(game_id)
    seat = play.require_seat(game, setter)
    if game.running or not game.traits.reusable:
        raise NotAllowed(_("Only the code of a finished solo game can be passed on."))
    try:
        with transaction.atomic():
            code = create(setter, game.rules, game.answer, nickname)
            Attempt.objects.create(code=code, seat=seat, by_setter=True, listed=game.turn > 0, **asdict(setter))
    except IntegrityError:
        return find(Attempt.objects.get(seat=seat).code_id)
    return code


def send_back(reply: SetCode, code_id: str) -> bool:
    """Puts `reply` beside its setter's result on another code, as news for that code's setter. Tells if it did."""
    results = Attempt.objects.of(reply.player).finished().filter(code=code_id, listed=True, by_setter=False)
    return bool(results.exclude(code__user=None, code__guest="").update(reply=reply, seen_at=None))


def close(code: SetCode, player: Player) -> None:
    """Takes no more players. Games that have begun go on, and their results still arrive."""
    if not code.belongs_to(player):
        raise NotAllowed(_("Only the player who set this code can close its link."))
    SetCode.objects.filter(pk=code.pk).update(closed=True)
    code.closed = True
