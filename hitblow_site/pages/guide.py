"""The guide. Its figures take too long to compute for a page, so tests hold each one to the engine."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from arena.pricing import Price
from games.engine import CLASSIC, LEVELS, REPEATS, IllegalMove, Rules, digits
from games.engine.scoring import matches
from games.refusals import MoveRefused


class Effort(NamedTuple):
    """A strategy's guesses over every answer."""

    rules: Rules
    total: int
    worst: int
    by_minimax: bool = False

    @property
    def mean(self) -> float:
        return self.total / self.rules.size


FIRST_GUESS_TOTALS = {4: 24, 3: 192, 2: 144}
EFFORTS = [
    Effort(CLASSIC, 1490, 5, by_minimax=True),
    Effort(REPEATS, 5801, 5, by_minimax=True),
    Effort(CLASSIC, 1446, 5),
    Effort(REPEATS, 5626, 5),
    Effort(digits(4), 26274, 7),
]


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    context = {
        "totals": [(total, CLASSIC.length - total, answers) for total, answers in FIRST_GUESS_TOTALS.items()],
        "efforts": EFFORTS,
        "prices": map(Price, LEVELS),
        "trial": _trial(request.GET.get("answer", "5461"), request.GET.get("guess", "5516")),
    }
    return render(request, "pages/guide.html", context)


def _trial(answer: str, guess: str) -> dict[str, object]:
    """The "try it" box: a guess scored against an answer, peg by peg."""
    try:
        answer, guess = REPEATS.parse(answer), REPEATS.parse(guess)
    except IllegalMove as illegal:
        return {"answer": answer, "guess": guess, "error": MoveRefused(illegal, REPEATS).message}
    pegs = [
        {
            "symbol": symbol,
            "place": place + 1,
            "match": None if match is None else match + 1,
            "held": symbol in answer,
        }
        for place, (symbol, match) in enumerate(zip(guess, matches(answer, guess), strict=True))
    ]
    return {"answer": answer, "guess": guess, "pegs": pegs}
