from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.codes.models import Attempt, SetCode
from games.codes.refusals import set_your_own
from games.codes.results import Results
from games.models import Game, Result, Seat
from games.modes import Ending, Figure, Mode, Spoiler, register


def _spoiler(game: Game) -> Spoiler:
    return _hidden_by(SetCode.objects.get(attempts__seat__game=game))


def _source_spoiler(game: Game) -> Spoiler | None:
    """Hides the solo game from which a code was taken, until its link is closed and its last game has ended."""
    code = SetCode.objects.filter(attempts__seat__game=game).first()
    if code and (not code.closed or code.attempts.filter(seat__result=Result.OPEN).exists()):
        return _hidden_by(code)
    return None


def _hidden_by(code: SetCode) -> Spoiler:
    """It does not lead to the code's own page: a profile lists its player's games, and the link is not for everyone."""
    message = _("This would give away a code that was sent by link. If you have the link, finish your own game first.")
    setter = code.player if code.user_id or code.guest else None
    return Spoiler(Q(attempt__code=code), message, set_your_own(), author=setter)


def _ending(game: Game, seat: Seat) -> Ending:
    """The player's rank among those who have finished so far."""
    attempt = Attempt.objects.select_related("code", "seat__game").get(seat=seat)
    if not attempt.listed:
        return Ending(lines=[_("This game is not in the results: you set this code, or have another game of it.")])
    results = Results(attempt.code, attempt.player)
    if results.finished < 2:
        return Ending(lines=[_("You are the first to finish this code.")])
    rank = results.rank(attempt)
    return Ending([Figure("rank", f"{rank}/{results.finished}", _("Rank"))] if rank else [])


CODE = register(
    Mode(
        name="code",
        label=gettext_lazy("A friend’s code"),
        ending=_ending,
        counted=False,
        board="codes/board.html",
        review="codes/review.html",
        onward="codes/onward.html",
        spoiler=_spoiler,
        source_spoiler=_source_spoiler,
    )
)
