"""The duel as Hard and Master see it: after the guess in question, both sides play perfectly, but only candidates.

That leaves out later probes and waits, which is what makes these two levels beatable.
"""

from functools import cache, lru_cache

import numpy as np

from games.engine.duel.sets import CODES, NUMBERS
from games.engine.rules import DUEL
from games.engine.solver.clues import Knowledge
from games.engine.solver.space import WIN, space_of
from games.engine.solver.symmetry import preserving

LONGEST = 7
"""No game of candidates alone takes more guesses, so with this many turns left the limit plays no part."""

CodeSet = int
"""One bit for each code. The sets here are so small that NumPy's overhead would outweigh its speed."""


def margins(known: Knowledge, guesses: list[str], turns: int) -> dict[str, int]:
    """The margin of each of `guesses`, when the board has room for `turns` more."""
    candidates, horizon = _code_set(known), _horizon(turns)
    symmetries = list(preserving(DUEL, [clue.code for clue in known.clues]))
    found: dict[str, int] = {}
    for guess in guesses:
        if guess not in found:
            found[guess] = _margin_of(NUMBERS[guess], candidates, horizon)
            for symmetry in symmetries:
                found[symmetry.apply(guess)] = found[guess]
    return {guess: found[guess] for guess in guesses}


def best_guesses(known: Knowledge, guesses: list[str], turns: int) -> tuple[list[str], int]:
    """Those of `guesses` that share the highest margin, and that margin."""
    margin_of = margins(known, guesses, turns)
    best = max(margin_of.values())
    return [guess for guess in guesses if margin_of[guess] == best], best


def telling_guesses(known: Knowledge) -> list[str]:
    """Every guess that could win or could rule out a candidate. Any other is a way to wait."""
    splits = known.space.splits(known.space.codes(), known.candidates)
    telling = splits[:, WIN + 1 :].max(axis=1) < known.count
    return [code for code, tells in zip(CODES, telling, strict=True) if tells]


@lru_cache(maxsize=1 << 16)
def _margin(candidates: CodeSet, turns: int) -> int:
    if turns == 0:
        return 0
    count = candidates.bit_count()
    if count <= min(turns, 2):
        return 2 - count  # One candidate is a sure win, and two are a toss-up.
    best = -count
    untried = candidates
    while untried:
        guess = untried.bit_length() - 1
        untried ^= 1 << guess
        best = max(best, _margin_of(guess, candidates, turns))
    return best


def _margin_of(guess: int, candidates: CodeSet, turns: int) -> int:
    later = turns if turns > LONGEST else turns - 1
    margin = candidates >> guess & 1
    for reply_class in _reply_classes()[guess]:
        if left := candidates & reply_class:
            margin -= _margin(left, later)
    return margin


def _horizon(turns: int) -> int:
    """`turns`, but one and the same number wherever the limit is out of reach, so that results are shared."""
    return min(turns, LONGEST + 1)


def _code_set(known: Knowledge) -> CodeSet:
    return sum(1 << number for number in np.searchsorted(known.space.codes(), known.candidates).tolist())


@cache
def _reply_classes() -> list[list[CodeSet]]:
    """For each guess, the other codes grouped by their reply to it."""
    space = space_of(DUEL)
    table = space.table(space.codes(), space.codes())
    replies = sorted(set(table[0].tolist()) - {WIN})
    bits = np.packbits(table[:, None, :] == np.array(replies, np.uint8)[:, None], axis=2, bitorder="little")
    return [[int.from_bytes(members.tobytes(), "little") for members in classes] for classes in bits]
