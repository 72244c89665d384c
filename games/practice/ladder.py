"""The CPU ladder: a player's record against each CPU level, and the next one to beat. Each variant has its own."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.players import Player
from games.engine import SHARED, Variant
from games.models import CPU_LEVELS, Result
from games.models.seat import SeatQuerySet
from games.player_query import PlayerQuery
from games.practice.modes import CPU
from games.practice.opponents import OPPONENTS

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Rung(NamedTuple):
    level: str
    name: "StrOrPromise"
    wins: int
    losses: int
    draws: int

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def record(self) -> list[str]:
        """The results in words, such as ["2 won", "1 lost"]. Those that never happened are left out."""
        words = {_("%(count)s won"): self.wins, _("%(count)s lost"): self.losses, _("%(count)s drawn"): self.draws}
        return [text % {"count": count} for text, count in words.items() if count]


@dataclass(frozen=True)
class Ladder:
    rungs: list[Rung]
    """From the weakest level to the strongest."""

    @property
    def played(self) -> int:
        return sum(rung.played for rung in self.rungs)

    @property
    def beaten(self) -> Rung | None:
        """The strongest level that the player has beaten."""
        return next((rung for rung in reversed(self.rungs) if rung.wins), None)

    @property
    def next(self) -> Rung | None:
        """The level above that one, so nobody is sent back to a level that they skipped. None at the top."""
        above = self.rungs[self.rungs.index(self.beaten) + 1 :] if self.beaten else self.rungs
        return above[0] if above else None

    @property
    def summary(self) -> str:
        """One line, such as "Hard beaten · Master is next"."""
        names = {"beaten": self.beaten and self.beaten.name, "next": self.next and self.next.name}
        if not self.beaten:
            return _("%(next)s is the first to beat") % names
        if not self.next:
            return _("%(beaten)s beaten · top of the ladder") % names
        return _("%(beaten)s beaten · %(next)s is next") % names


def ladder_of(player: Player, variant: Variant = SHARED) -> Ladder:
    return ladders_of(player)[variant]


def ladders_of(player: Player) -> dict[Variant, Ladder]:
    """Reads every ladder in one query. Games with hints, and those given up before a guess, do not count."""
    counts = {(variant, level, result): count for variant, level, result, count in _results.rows(player)}

    def rung(variant: Variant, level: str) -> Rung:
        results = (counts.get((variant.name, level, each), 0) for each in (Result.WIN, Result.LOSS, Result.DRAW))
        return Rung(level, CPU_LEVELS[level], *results)

    return {variant: Ladder([rung(variant, level) for level in cpu.levels]) for variant, cpu in OPPONENTS.items()}


@PlayerQuery
def _results(seats: SeatQuerySet) -> QuerySet[Any, Any]:
    played = seats.filter(mode=CPU.name, tries__gt=0, game__hinted=False, game__seats__cpu_level__gt="")
    return played.values_list("game__variant", "game__seats__cpu_level", "result").annotate(Count("pk"))
