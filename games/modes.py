"""What sets one way to play apart from the others. Code asks for a trait, and never which mode a game is.

The package that owns a mode describes it in its own `modes` module, which is imported at start-up.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from django.db.models import Q

from hitblow_site.base.web.refusals import Link, Refusal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from accounts.players import Player
    from games.engine import Position, Rules
    from games.engine.solver import Advice
    from games.models import Game, Seat
    from hitblow_site.base.web.payload import Payload


class Spoiler(NamedTuple):
    """Hides a finished game from everyone who could still play its answer."""

    same_answer: Q
    """Picks the seats that play this answer. Whoever has finished one of them may look."""
    message: str
    """What anyone else is told."""
    way_on: Link | None = None
    """Where they can play it."""
    only_warns: bool = False
    """Nothing is at stake, so anyone may look. The game's pages ask them first."""
    author: "Player | None" = None
    """Who chose the answer, and may look without playing it."""


class Figure(NamedTuple):
    """One big number of an ending, such as Figure("streak", "4", _("Day streak"))."""

    name: str
    value: str
    label: "StrOrPromise"


class Ending(NamedTuple):
    """What a player is told of a finished game, beside its result: figures, and whole sentences below them."""

    figures: Sequence[Figure] = ()
    lines: "Sequence[StrOrPromise]" = ()


@dataclass(frozen=True, kw_only=True)
class Mode:
    """With only a name and a label, it is a private game for one, with no hints."""

    name: str
    """As it is stored, and as the API spells it."""
    label: "StrOrPromise"
    title: "Callable[[Game], StrOrPromise] | None" = None
    """Names a game, where the label would say too little."""

    # Starting

    start: "Callable[[Player, Rules, Payload], Game] | None" = None
    """Starts the game that `POST /api/games/` or a Play button asks for, given the request's rules and fields."""
    repeats_switch: bool = False
    """Its Play buttons follow the browser's “Repeat colors” switch."""
    one_at_a_time: str = ""
    """A player has at most one open game among all the modes that give the same word here."""
    disposable: bool = False
    """Nothing is at stake, so a game in which the player has not moved is not offered for continuing."""

    # Playing

    live: bool = False
    """Other people move in it. Its board holds a socket, and its guesses get threads that nothing else uses."""
    table: bool = False
    """Its players see who is present, send phrases and offer rematches."""
    advise: "Callable[[Position, int], Advice] | None" = None
    """Works out a hint for a seat. Without it, there are no hints."""
    reply: "Callable[[Game, Position], Position] | None" = None
    """Adds the site's own move to a player's, so that both are saved in one write."""
    keeps_time: "Callable[[Game], None] | None" = None
    """Refuses a move that comes too late. A mode that has this ends its own games at their deadlines."""
    after_move: "Callable[[list[Game]], None] | None" = None
    """Acts on moves that leave their games running, inside the transaction that saves them."""
    settle: "Callable[[list[Game]], None] | None" = None
    """Gives out what games have earned. It gets each game once, inside the transaction that ends them."""

    # Afterwards

    verdict: "Callable[[Game], StrOrPromise] | None" = None
    """Says in a player's history how a game ended, where “Won” or “Lost” would mislead."""
    ending: "Callable[[Game, Seat], Ending] | None" = None
    """What it adds to a player's ending, after Skill and Luck. It is asked on every visit, and changes nothing."""
    reviewed: bool = True
    """Its guesses are a hunt that the solver can judge. Without it, a game has no review, analysis or ending."""
    embargo: "Callable[[Game], Refusal | None] | None" = None
    """Says why a finished game may have no review, analysis or ending yet, if it may not."""
    counted: bool = True
    """Its games count in their players' own figures and bests."""
    listed_apart: bool = False
    """One sitting makes many of its games, so a profile counts and lists them only under this mode's filter."""
    struck: Q | None = None
    """Picks the seats of this mode that count for nothing all the same, such as a win that staff have voided."""

    # Its templates

    board: str = "games/board.html"
    """The page of a game. A mode's own extends this one, or `format.look.board` for two seats."""
    review: str = "games/review.html"
    onward: str = "games/onward.html"
    """The buttons that lead a player on from a finished game. The board and the review both include them."""

    # Who sees it, and for how long

    watchable: bool = False
    """Anyone may look while it runs."""
    spoiler: "Callable[[Game], Spoiler | None] | None" = None
    """Says whether a game would give away an answer that others have yet to play."""
    reusable: bool = False
    """Its answer is its player's alone, so they may pass it on to another mode once the game is over."""
    source_spoiler: "Callable[[Game], Spoiler | None] | None" = None
    """For a mode that takes answers so: as `spoiler`, but asked about every `reusable` game."""
    outlives_player: bool = False
    """It is part of other people's results, so it stays, with an empty seat, when its player is erased."""

    @property
    def hints(self) -> bool:
        return self.advise is not None


M = TypeVar("M", bound=Mode)

MODES: dict[str, Mode] = {}


def register(mode: M) -> M:
    if mode.name in MODES:
        raise ValueError(f"There is already a mode named {mode.name!r}.")
    MODES[mode.name] = mode
    return mode


def names(having: Callable[[Mode], object]) -> list[str]:
    """The modes that have a trait, for a query."""
    return [mode.name for mode in MODES.values() if having(mode)]


def spoiler_of(game: "Game") -> Spoiler | None:
    """Asks the game's own mode, and then every mode that may have taken its answer."""
    takers = [mode.source_spoiler for mode in MODES.values()] if game.traits.reusable else []
    return next((found for ask in (game.traits.spoiler, *takers) if ask and (found := ask(game))), None)


def counted_seats() -> Q:
    """Picks the seats whose modes let them count in a player's own figures and bests."""
    struck = (~(Q(mode=mode.name) & mode.struck) for mode in MODES.values() if mode.struck)
    return Q(*struck, mode__in=names(lambda mode: mode.counted))


def choices() -> list[tuple[str, "StrOrPromise"]]:
    """For the models. It is a function so that a new mode needs no migration of theirs."""
    return [(mode.name, mode.label) for mode in MODES.values()]
