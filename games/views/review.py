from collections.abc import Iterator, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from accounts.players import Player, spend_limit
from games import analysis
from games.access import spoiler_for, visible_game
from games.engine.review import GuessReview, Verdict
from games.formats import Format
from games.models import Game
from games.views import splits
from hitblow_site.base.web.refusals import NotAllowed

VERDICTS = {
    Verdict.OPENING: pgettext_lazy("verdict", "Opening"),
    Verdict.SOLVED: pgettext_lazy("verdict", "Solved"),
    Verdict.BEST: pgettext_lazy("verdict", "Best"),
    Verdict.GOOD: pgettext_lazy("verdict", "Good"),
    Verdict.PROBE: pgettext_lazy("verdict", "Good probe"),
    Verdict.WAIT: pgettext_lazy("verdict", "Good wait"),
    Verdict.WEAK: pgettext_lazy("verdict", "Weak"),
    Verdict.WASTED: pgettext_lazy("verdict", "Told nothing"),
}
TONES = {Verdict.WEAK: "mistake", Verdict.WASTED: "mistake", Verdict.SOLVED: "winning"}

MOST_LESSONS = 3


@require_safe
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    player = Player.of(request)
    game = visible_game(game_id, player)
    if game.running and game.traits.reviewed:
        raise NotAllowed(_("A game can be reviewed once it has ended."))
    if refusal := analysis.embargo_on(game):
        raise refusal
    spend_limit(request, "solver")
    report = analysis.review_of(game.position)
    seat = game.seat_of(player)
    own = seat.index if seat else 0  # marked, and listed first, as on the board
    context = {
        "game": game,
        "format": Format.of(game),
        "seat": seat,
        "spoiler": spoiler_for(game, player),
        "review": report,
        "winner": None if game.winner is None else game.seated[game.winner],
        "is_duel": len(game.seated) == 2,
        "seats": sorted(zip(game.seated, report.seats, strict=True), key=lambda pair: pair[0].index != own),
        "hunts": list(_hunts(game, report.guesses, own)),
    }
    return render(request, game.traits.review, context)


def _hunts(game: Game, guesses: Sequence[GuessReview], own: int) -> Iterator[dict[str, Any]]:
    """Each code that was to be found, with the guesses at it. The viewer's comes first."""
    position = game.position
    hunts = position.variant.hunts(position)
    for seats in sorted(hunts, key=lambda seats: own not in seats):
        contested = len(seats) > 1
        yield {
            "answer": position.target(seats[0]),
            "hunter": game.seated[seats[0]] if len(hunts) > 1 else None,
            "contested": contested,
            "rows": list(_rows(game, [guess for guess in guesses if guess.seat in seats], own if contested else None)),
        }


def _rows(game: Game, guesses: Sequence[GuessReview], own: int | None) -> Iterator[dict[str, Any]]:
    """`own` is the seat to mark, where two share the rows."""
    codes = [guess.code for guess in guesses]
    pictures = {guess.number: splits.picture(guess) for guess in guesses if not _repeats_again(guess, codes)}
    lessons = _lessons([guess for guess in guesses if guess.number in pictures])
    for guess in guesses:
        first_played = codes.index(guess.code) + 1
        yield {
            "guess": guess,
            "seat": game.seated[guess.seat],
            "owner": "" if own is None else ("mine", "theirs")[guess.seat != own],
            "verdict": VERDICTS[guess.verdict],
            "tone": TONES.get(guess.verdict, ""),
            "same_as": first_played if first_played < guess.number else None,
            "picture": pictures.get(guess.number),
            "open": guess in lessons,
        }


def _lessons(guesses: Sequence[GuessReview]) -> list[GuessReview]:
    """The guesses whose pictures show without a tap: the worst mistakes or, failing those, the guess nearest to one."""
    flawed = [guess for guess in guesses if guess.best != guess.played and guess.verdict != Verdict.SOLVED]
    flawed.sort(key=lambda guess: guess.skill or 0)
    return [guess for guess in flawed[:MOST_LESSONS] if TONES.get(guess.verdict) == "mistake"] or flawed[:1]


def _repeats_again(guess: GuessReview, codes: Sequence[str]) -> bool:
    """Whether it and the row before it are both repeats. Its picture would be the same as that row's."""
    return guess.number > 2 and all(codes.index(codes[turn]) < turn for turn in (guess.number - 1, guess.number - 2))
