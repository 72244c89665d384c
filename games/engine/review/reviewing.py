from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from games.engine.position import Position
from games.engine.review.duels import DuelJudge, turning_point
from games.engine.review.judgement import Judgement
from games.engine.review.report import GuessReview, Review, SeatReview, Verdict
from games.engine.review.solo import SampleJudge, SearchJudge
from games.engine.rules import DUEL, Rules
from games.engine.scoring import History, score
from games.engine.solver import book
from games.engine.solver.advice import searchable
from games.engine.solver.clues import Clue, Knowledge, read, trace

FEW = 12
"""Up to this many answers are listed."""

GOOD_SKILL = 85

FULL_EFFORTS = 12
"""A review does the work of this many hints at most, shared among its positions."""


def review(rules: Rules, history: History, seats: int, answer: str | None = None) -> Review:
    """The review of a solo game (one seat) or a duel (two), finished or not.

    Guesses are judged by what the board showed at the time. `answer` is only checked against the scores.
    """
    rows = read(rules, history)
    _check(rules, rows, seats, answer)
    guesses = list(_review_guesses(rules, rows, seats, _effort(rules, rows)))
    if seats == 2 and (decisive := turning_point(guesses)):
        guesses[decisive.number - 1] = replace(decisive, handed_over=True)
    return Review(
        guesses=tuple(guesses),
        seats=tuple(_review_seat(seat, guesses[seat::seats]) for seat in range(seats)),
        par=_par(rules) if seats == 1 else None,
    )


def review_position(position: Position) -> Review:
    """Reviews each hunt of a game by itself, so a seat with a code of its own to find is judged as a solo player.

    The guesses come hunt by hunt, and each hunt numbers its own from 1.
    """
    guesses: list[GuessReview] = []
    marks: list[SeatReview] = []
    for seats in position.variant.hunts(position):
        hunt = review(position.rules, position.clues(seats[0]), len(seats))
        guesses += [replace(guess, seat=seats[guess.seat]) for guess in hunt.guesses]
        marks += [replace(each, seat=seats[each.seat]) for each in hunt.seats]
    return Review(tuple(guesses), tuple(marks), hunt.par)


def review_instead(rules: Rules, history: History, seats: int, number: int, code: str) -> GuessReview:
    """Judges `code` as the review of `history` would have, had it been played in place of row `number`.

    Nothing in it depends on the answer. The guess is scored against some candidate that it misses, if there is one,
    so the fields that follow from its score mean nothing.
    """
    rows = read(rules, history)
    earlier = rows[: number - 1]
    known = Knowledge.of(rules, earlier)
    missed = max(map(known.space.unpack, known.candidates[:2]), key=lambda candidate: candidate != code)
    tried = [*earlier, Clue(code, score(missed, code))]
    return next(_review_guesses(rules, tried, seats, _effort(rules, rows), skip=len(earlier)))


def _check(rules: Rules, rows: Sequence[Clue], seats: int, answer: str | None) -> None:
    if seats not in (1, 2):
        raise ValueError(f"a game has 1 or 2 seats, not {seats!r}")
    if seats == 2 and replace(rules, limit=DUEL.limit) != DUEL:
        raise ValueError("a duel is played with four different colours")
    if len(rows) > rules.limit or any(row.score.hits == rules.length for row in rows[:-1]):
        raise ValueError("the history goes on after the end of the game")
    if answer is not None:
        answer = rules.parse(answer)
        if any(score(answer, row.code) != row.score for row in rows):
            raise ValueError("the answer does not fit the scores")


def _effort(rules: Rules, rows: Sequence[Clue]) -> float:
    """The share of a hint's work that each of the game's positions gets."""
    positions = len({known.count for known in trace(rules, rows[:-1])})
    return min(1, FULL_EFFORTS / positions)


def _review_guesses(
    rules: Rules, rows: Sequence[Clue], seats: int, effort: float, skip: int = 0
) -> Iterator[GuessReview]:
    judge = None
    for turn, (row, (before, after)) in enumerate(zip(rows, pairwise(trace(rules, rows)), strict=True)):
        if turn < skip:
            continue
        judge = judge or _judge_for(before, seats, effort)
        judgement = judge.judge(row, rules.limit - turn)
        opening = turn == 0 and not rules.repeats
        solved = row.score.hits == rules.length
        yield GuessReview(
            number=turn + 1,
            seat=turn % seats,
            code=row.code,
            score=row.score,
            before=before.count,
            after=after.count,
            remaining=tuple(after.spelled()) if after.count <= FEW else None,
            ruled_out_by=None if judgement.played.candidate else _ruled_out_by(row.code, rows[:turn]),
            played=judgement.played,
            best=judgement.best,
            estimated=judgement.estimated,
            skill=None if opening else judgement.skill,
            luck=judgement.luck,
            verdict=_verdict(judgement, solved=solved, opening=opening, told=after is not before),
            chance_after=judgement.chance_after,
        )
        if after is not before:
            judge = None


def _judge_for(known: Knowledge, seats: int, effort: float) -> DuelJudge | SearchJudge | SampleJudge:
    if seats == 2:
        return DuelJudge(known)
    return SearchJudge(known, effort) if searchable(known) else SampleJudge(known, effort)


def _verdict(judgement: Judgement, *, solved: bool, opening: bool, told: bool) -> Verdict:
    if solved:
        return Verdict.SOLVED
    if opening:
        return Verdict.OPENING
    if not told:
        return Verdict.WAIT if judgement.skill == 100 else Verdict.WASTED
    if judgement.skill == 100:
        return Verdict.BEST
    if judgement.skill < GOOD_SKILL:
        return Verdict.WEAK
    return Verdict.GOOD if judgement.played.candidate else Verdict.PROBE


def _ruled_out_by(code: str, rows: Sequence[Clue]) -> int:
    return next(number for number, row in enumerate(rows, start=1) if score(code, row.code) != row.score)


def _review_seat(seat: int, guesses: Sequence[GuessReview]) -> SeatReview:
    skill, luck = _mean(guess.skill for guess in guesses), _mean(guess.luck for guess in guesses)
    return SeatReview(seat, len(guesses), skill, luck)


def _mean(marks: Iterable[int | None]) -> int | None:
    given = [mark for mark in marks if mark is not None]
    return round(fmean(given)) if given else None


def _par(rules: Rules) -> float | None:
    plan = book.look_up(rules, clues=())
    return plan.total / rules.size if plan else None
