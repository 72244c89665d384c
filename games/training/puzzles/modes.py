"""The mode: how a puzzle is dealt, what an answer does to it, and who may see it afterwards."""

from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.players import Player
from games import store
from games.engine import Rules, puzzles
from games.engine.puzzles import GRADES, KINDS, Puzzle
from games.engine.puzzles.rating import next_grade
from games.models import Game, Result, Seat
from games.modes import Mode, Spoiler, register
from games.refusals import GameOpen
from games.thinking import think
from games.training.puzzles import ratings, stored
from games.training.puzzles.models import MODE
from hitblow_site.base.web.payload import Payload, one_of
from hitblow_site.base.web.refusals import BadInput, Link


def start(player: Player, kind: Rules, grade: int | None = None) -> Game:
    """Deals an unrated puzzle of a chosen grade. With no grade, it gives the one rated puzzle, new or not."""
    if kind not in KINDS:
        raise BadInput(_("A puzzle has colors, or 3, 4 or 5 digits."))
    if grade is not None:
        return _create(player, _deal(kind, one_of("grade", grade, list(GRADES))), chosen=True)
    game = open_rated(player) or _start_rated(player, kind)
    if game.rules != stored.game_rules(kind):
        raise GameOpen(_("You have a rated puzzle of another kind open. Solve it or skip it first."), game.pk)
    return game


def start_shared(player: Player, puzzle: Puzzle) -> Game:
    """The player's game of a shared puzzle, or a new and unrated one. So a rated puzzle's link leads back to it."""
    return game_of(player, puzzle) or _create(player, puzzle)


def open_rated(player: Player) -> Game | None:
    return _first(player, Q(result=Result.OPEN, one_at_a_time=MODE))


def game_of(player: Player, puzzle: Puzzle) -> Game | None:
    return _first(player, Q(game__extras__link=stored.link_to(puzzle)))


def _first(player: Player, seats: Q) -> Game | None:
    game_id = ratings.seats_of(player).filter(seats).order_by("pk").values_list("game", flat=True).first()
    return store.load(game_id) if game_id else None


def _deal(kind: Rules, grade: int) -> Puzzle:
    return think(puzzles.deal, kind, grade, store.RANDOM)


def _start_rated(player: Player, kind: Rules) -> Game:
    game = _build(player, _deal(kind, next_grade(ratings.of(player).skill, kind)), rated=True)
    try:
        with transaction.atomic():
            rating = ratings.locked(player)
            game.seated[0].rating, stored.extras(game)["run"] = rating.value, rating.run
            store.insert([game])
    except IntegrityError:
        if other := open_rated(player):  # their other request came first
            return other
        raise
    return game


def _create(player: Player, puzzle: Puzzle, chosen: bool = False) -> Game:
    game = _build(player, puzzle, chosen=chosen)
    game.seated[0].one_at_a_time = ""  # only rated puzzles take turns
    store.insert([game])
    return game


def _build(player: Player, puzzle: Puzzle, rated: bool = False, chosen: bool = False) -> Game:
    answer = think(puzzles.answer_to, puzzle.rules, puzzle.clues)
    fields: dict[str, Any] = {"rated": rated, "extras": stored.extras_of(puzzle) | {"chosen": chosen}}
    return store.build(PUZZLE, stored.game_rules(puzzle.rules), [Seat.for_player(player)], answer, **fields)


def _start_requested(player: Player, rules: Rules, fields: Payload) -> Game:
    return start(player, rules, fields.get("grade", int) if "grade" in fields else None)


def _after_move(games: list[Game]) -> None:
    """Takes an answer or a skip: rates it if it is the first try, and notes the row that a wrong answer breaks."""
    for game in games:
        ratings.judge(game, solved=game.winner == 0)
        broken = game.running and puzzles.broken_row(stored.puzzle_in(game).clues, game.position.codes[-1])
        stored.extras(game)["broken"] = {"row": broken[0], **broken[1]._asdict()} if broken else None
        game.save(update_fields=["extras"])


def _verdict(game: Game) -> str:
    """In the board's words. Only a first try gains rating, so a plain “Won” could stand beside a loss of it."""
    if game.winner is None:
        return _("Skipped")
    if game.hinted:
        return _("Solved with steps")
    return _("Solved on another try") if game.turn > 1 else _("Solved first time")


def _spoiler(game: Game) -> Spoiler:
    link = stored.extras(game)["link"]
    message = _("This would give away the answer of a puzzle. Solve it yourself first.")
    return Spoiler(Q(mode=MODE, game__extras__link=link), message, Link(_("Solve this puzzle"), link))


PUZZLE = register(
    Mode(
        name=MODE,
        label=gettext_lazy("Puzzle"),
        start=_start_requested,
        one_at_a_time=MODE,
        disposable=True,
        after_move=_after_move,
        settle=_after_move,
        verdict=_verdict,
        reviewed=False,
        counted=False,
        board="puzzles/board.html",
        onward="puzzles/onward.html",
        spoiler=_spoiler,
    )
)
