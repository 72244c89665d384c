"""What the rating constants make of players of known strength: `python -m tests.bench.ratings`.

It exits with 1 if the site's constants leave any league's kinds of player in the wrong order.
"""

import argparse
import sys
from functools import cache
from random import Random
from statistics import fmean

from openskill.models import PlackettLuce

from games.engine import DUEL, Position
from games.engine.cpu import options
from games.engine.rating import MODEL
from games.engine.solver import minimax_guess
from tests.games.engine.league import KINDS, WIN_RATES, League

SEEDS = range(5)
CHECKPOINTS = (10, 50, 200, 500)


def alternatives():
    """Doubling all three constants only doubles the scale, so beta stays and the other two are varied."""
    for name, factors in (("sigma", (0.5, 2)), ("tau", (0, 0.5, 2, 4))):
        for factor in factors:
            constants = {"mu": MODEL.mu, "sigma": MODEL.sigma, "beta": MODEL.beta, "tau": MODEL.tau}
            yield f"{name} × {factor}", PlackettLuce(**constants | {name: factor * constants[name]})
    yield "openskill's own", PlackettLuce(mu=1500, sigma=2 * MODEL.beta, beta=MODEL.beta, tau=MODEL.beta / 50)


def report(name, model):
    leagues = [League(seed, model=model).play(1) for seed in SEEDS]
    first, shares, played = fmean(league.change for league in leagues), [], 1
    for matches in CHECKPOINTS:
        shares.append(fmean(league.play(matches - played).in_order for league in leagues))
        played = matches
    last = fmean(league.change for league in leagues)
    right = sum(league.order == KINDS for league in leagues)
    print(f"{name:<16}", *(f"{share:7.1%}" for share in shares), f"{right:>7}/{len(leagues)} {first:7.1f} {last:7.1f}")
    return leagues


@cache
def guesses_of(kind, history):
    return [minimax_guess(DUEL, list(history))] if kind == "minimax" else options(kind, list(history))


def duel(kinds, random):
    """The first player's score in a real game."""
    position = Position(DUEL, DUEL.draw(random), seats=2)
    while (seat := position.to_move) is not None:
        position = position.guess(seat, random.choice(guesses_of(kinds[seat], tuple(position.history))), position.turn)
    return {0: 1, 1: 0, None: 0.5}[position.outcome.winner]


def check_win_rates(duels):
    for pair, assumed in WIN_RATES.items():
        random = Random(0)
        played = fmean(duel(pair, random) if n % 2 else 1 - duel(pair[::-1], random) for n in range(duels))
        print(f"{' against '.join(pair):<24} assumed {assumed:.3f}, played {played:.3f}", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.ratings", description=__doc__)
    parser.add_argument("--duels", type=int, help="instead, check each assumed win rate by this many real games")
    if duels := parser.parse_args().duels:
        return check_win_rates(duels)
    print(f"{'':<16} {'pairs in order, after matches':>31}     kinds  change in match")
    print(f"{'':<16}", *(f"{matches:>7}" for matches in CHECKPOINTS), f" in order {1:>7} {CHECKPOINTS[-1]:>7}")
    leagues = report("the site's", MODEL)
    for name, model in alternatives():
        report(name, model)
    print("Mean ratings:", ", ".join(f"{kind} {fmean(each.mean_of(kind) for each in leagues):.0f}" for kind in KINDS))
    return 0 if all(league.order == KINDS for league in leagues) else 1


if __name__ == "__main__":
    sys.exit(main())
