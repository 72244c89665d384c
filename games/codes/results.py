"""A code's results as one viewer gets them: ranked, and without the players whom that viewer has blocked."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Block
from accounts.players import Player
from games.codes.models import Attempt, AttemptQuerySet, SetCode
from games.models import Result
from hitblow_site.base.db.compiled import count_of


@dataclass(frozen=True)
class Results:
    code: SetCode
    viewer: Player

    @property
    def is_setter(self) -> bool:
        return self.code.belongs_to(self.viewer)

    @cached_property
    def own(self) -> Attempt | None:
        """The viewer's one game of this code."""
        mine: Attempt | None = self._all.of(self.viewer).filter(listed=True).select_related("seat__game").first()
        return mine

    @property
    def visible(self) -> bool:
        """Whether the viewer knows the answer, and so may see what others made of it."""
        return self.is_setter or (self.own is not None and self.own.finished)

    @cached_property
    def setter(self) -> SetCode | None:
        """The row that names the setter, unless they have no name, are suspended, or are blocked by the viewer."""
        blocked = self.code.user_id and self._blocked.filter(receiver=self.code.user_id).exists()
        return self.code if self.code.name and not (self.code.suspended or blocked) else None

    @property
    def recipient(self) -> SetCode | None:
        """The setter, if a code that the viewer sent back would reach them."""
        return self.setter if self.visible and not self.is_setter else None

    @property
    def ranked(self) -> QuerySet[Attempt]:
        """The finished games, the fewest guesses first. A setter's game with hints comes last."""
        if not self.visible:
            return self._all.none()
        order = ("seat__game__hinted", "-seat__result", "seat__tries", "seat__game__ended_at", "pk")
        return self._shown.finished().select_related("user", "seat__game").order_by(*order)

    @property
    def playing(self) -> int:
        return sum(count for (result, *_rest), count in self._counts.items() if result == Result.OPEN)

    @property
    def finished(self) -> int:
        return self._counts.total() - self.playing

    def rank(self, attempt: Attempt) -> int | None:
        """Equal numbers of guesses share a rank. A loss has none, and nor has a game with hints."""
        if not attempt.solved or attempt.seat.game.hinted:
            return None
        return 1 + sum(self._counts[Result.WIN, tries, False] for tries in range(attempt.seat.tries))

    def mark_seen(self) -> None:
        """Notes that the setter has had the results before them. It looks first, since a write takes SQLite's lock."""
        if self.is_setter and (unseen := list(self._all.unseen().values_list("pk", flat=True))):
            Attempt.objects.filter(pk__in=unseen).update(seen_at=timezone.now())

    @cached_property
    def _counts(self) -> Counter[tuple[str, int, bool]]:
        """How many games there are of each result, number of guesses and use of hints."""
        rows = self._shown.values_list("seat__result", "seat__tries", "seat__game__hinted").annotate(Count("pk"))
        return Counter({(result, tries, hinted): count for result, tries, hinted, count in rows})

    @property
    def _all(self) -> AttemptQuerySet:
        return self.code.attempts.all()

    @property
    def _shown(self) -> AttemptQuerySet:
        return self._all.shown().exclude(user__in=self._blocked.values("receiver"))

    @property
    def _blocked(self) -> QuerySet[Block]:
        return Block.objects.filter(sender=self.viewer.user_id) if self.viewer.user_id else Block.objects.none()


def links_of(setter: Player) -> QuerySet[SetCode]:
    """A player's codes, with how many `results` each has and how many are `new`. Those with news come first."""
    attempts = Attempt.objects.filter(code=OuterRef("pk"))
    counts = {"results": Subquery(count_of(attempts.for_the_setter())), "new": Subquery(count_of(attempts.unseen()))}
    codes: QuerySet[SetCode] = SetCode.objects.of(setter).annotate(**counts).order_by("-new", "-created_at")
    return codes
