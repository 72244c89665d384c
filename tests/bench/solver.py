"""The solver's speed, memory and strength: `python -m tests.bench.solver [part ...]`.

It exits with 1 if the solver is less than 30 times as fast as plain Python. Times alone never fail it.
"""

import argparse
import multiprocessing
import operator
import resource
import sys
import time
from collections import Counter
from functools import partial
from random import Random
from statistics import fmean, stdev

from games.engine import CLASSIC, DUEL, REPEATS, SECRET, digits, hunter
from games.engine.cpu import choose, options
from games.engine.puzzles import GRADES, KINDS, deal, dealing, explain
from games.engine.review import review
from games.engine.solver import advise, best_guess, count_candidates, minimax_guess
from games.engine.variant import SECRET_ROUNDS
from tests.bench import duel
from tests.games.engine.playouts import board, every_code, hunts_by, lengths, play, random_candidate, total, win_rate
from tests.games.engine.test_puzzles import share_solved

REQUIRED_SPEED_UP = 30


def plain_score(answer, guess):
    """As quick as plain Python gets for codes without repeats, so that the baseline is no straw man."""
    hits = sum(map(operator.eq, answer, guess))
    return hits, len(set(answer).intersection(guess)) - hits


def plain_filter(codes, history):
    for guess, got in history:
        codes = [code for code in codes if plain_score(code, guess) == got]
    return codes


def plain_count(codes, history):
    return len(plain_filter(codes, history))


def plain_minimax(codes, history):
    answers = plain_filter(codes, history)
    candidates = set(answers)

    def rank(guess):
        return max(Counter(plain_score(answer, guess) for answer in answers).values()), guess not in candidates

    return min(codes, key=rank)


def timed(work, runs=1):
    """The result of `work`, and its best time in milliseconds."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        result = work()
        times.append(1000 * (time.perf_counter() - started))
    return result, min(times)


def speed():
    ratios = []
    for name, plain, ours, rules, history in [
        ("filter, 4 digits", plain_count, count_candidates, digits(4), board("7294", "0123", "1456")),
        (
            "filter, 7 digits",
            plain_count,
            count_candidates,
            digits(7),
            board("7294031", "0123456", "1456789"),
        ),
        ("filter, 10 digits", plain_count, count_candidates, digits(10), LEVEL_10[:2]),
        ("minimax, 360", plain_minimax, minimax_guess, CLASSIC, board("4152", "1234")),
        ("minimax, 4 digits", plain_minimax, minimax_guess, digits(4), board("7294", "0123")),
    ]:
        expected, slow = timed(partial(plain, every_code(rules), history), runs=2)
        result, fast = timed(partial(ours, rules, history), runs=9)
        assert result == expected
        ratios.append(slow / fast)
        print(f"{name:20} plain {slow:8.1f} ms   solver {fast:6.2f} ms   {slow / fast:4.0f}x")
    if min(ratios) < REQUIRED_SPEED_UP:
        sys.exit(f"less than {REQUIRED_SPEED_UP} times as fast as plain Python")


def random_game(rules, guesses):
    random = Random(1)
    return board(*(rules.draw(random) for _ in range(guesses + 1)))


def dawdling_game():
    """Level 10 with each guess one swap away from the last, so that many rows each tell a little."""
    random, codes = Random(1), ["0123456789"]
    while len(codes) < 500:
        one, other = random.sample("0123456789", 2)
        codes.append(codes[-1].translate(str.maketrans(one + other, other + one)))
    return board("1234567890", *codes)


LEVEL_10 = dawdling_game()
REQUESTS = {
    "Hard, second guess": partial(choose, "hard", [("1234", (0, 3))], Random(1)),
    "Master, second guess": partial(choose, "master", [("1234", (0, 2))], Random(1)),
    "hint, 1,296, off the book": partial(advise, REPEATS, board("3456", "1111", "2222")),
    "hint, 4 digits, off the book": partial(advise, digits(4), board("4561", "0123", "1023")),
    "hint, level 10, one row": partial(advise, digits(10), LEVEL_10[:1]),
    "hint, level 10, 499 rows": partial(advise, digits(10), LEVEL_10[:499]),
    "review, 4 digits, 500 rows": partial(review, digits(4), random_game(digits(4), 500), 1),
    "review, level 10, 500 rows": partial(review, digits(10), LEVEL_10, 1),
}


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))


def measure(*names):
    """The first and the best later time of each request, and the memory that they add to the process."""
    at_start = peak_megabytes()
    times = [(timed(REQUESTS[name])[1], timed(REQUESTS[name], runs=2)[1]) for name in names]
    return times, peak_megabytes() - at_start


def in_cold_process(task, *args):
    # The fork server starts clean. A spawned child would inherit the peak memory of this process.
    with multiprocessing.get_context("forkserver").Pool(1) as pool:
        return pool.apply(task, args)


def in_new_process(*names):
    return in_cold_process(measure, *names)


def latency():
    for name in REQUESTS:
        [(first, again)], memory = in_new_process(name)
        print(f"{name:30} first {first:5.0f} ms   again {again:5.0f} ms   +{memory:.0f} MB")
    print(f"all of these in one process: +{in_new_process(*REQUESTS)[1]:.0f} MB")


def strength():
    for name, rules, openings in [
        ("360", CLASSIC, [[], ["1234", "2143"], ["1234", "3456"]]),
        ("1,296", REPEATS, [[], ["1111"], ["1122"], ["1234"], ["1122", "3344"]]),
        ("4 digits", digits(4), [[], ["9527"], ["0123", "4567"], ["1234", "2345"]]),
    ]:
        for opening in openings:
            best, minimax = (lengths(rules, player, opening) for player in (best_guess, minimax_guess))
            print(
                f"{name:9} {' '.join(opening) or 'own':10} best {total(best):6} ({max(best)} at worst)"
                f"   minimax {total(minimax):6} ({max(minimax)} at worst)"
            )


def large():
    for level, games in [(5, 1000), (6, 500), (7, 300), (8, 200), (9, 100), (10, 100)]:
        rules, random = digits(level), Random(level)
        answers = [rules.draw(random) for _ in range(games)]
        best, chance = (
            [len(play(rules, player, answer)) for answer in answers]
            for player in (best_guess, random_candidate(random))
        )
        error = stdev(map(operator.sub, chance, best)) / games**0.5
        print(
            f"level {level:2}, {games:4} answers: best {fmean(best):5.2f}   random {fmean(chance):5.2f}"
            f"   standard error of the gap {error:.2f}"
        )


def duels():
    easy, normal, hard, master = (partial(options, level) for level in ("easy", "normal", "hard", "master"))

    def recall(mover, history):
        return tuple(history[-1:]) if mover is easy else None

    for player, opponent in [(normal, easy), (hard, normal), (master, hard), (master, normal)]:
        print(f"{player.args[0]} against {opponent.args[0]}: {win_rate(player, opponent, recall=recall):.1%}")

    def minimax(history):
        return [minimax_guess(DUEL, history)]

    # Minimax prefers low codes, so here its opponent's openings are not all alike.
    for player in (master, hard, normal):
        rate = win_rate(player, minimax, openings=(every_code(DUEL), minimax([])), mirrored=False)
        print(f"{player.args[0]} against minimax: {rate:.1%}")


def hunts():
    for rules in SECRET.duels:
        for level in hunter.LEVELS:
            games = hunts_by(level, rules, games=1000)
            late = sum(game > SECRET_ROUNDS for game in games)
            error = stdev(games) / len(games) ** 0.5
            name = f"{rules.length} of {len(rules.symbols):2} {level:6}"
            print(f"{name} {fmean(games):.2f} ± {error:.2f}   {late} past the limit")


def measure_puzzles(rules, grade, deals=20):
    """The first deal of a process and the slowest of the next, and the memory that they add."""
    at_start, random = peak_megabytes(), Random(grade)
    times = [timed(partial(deal, rules, grade, random))[1] for _ in range(1 + deals)]
    return times[0], max(times[1:]), peak_megabytes() - at_start


def measure_step(puzzle):
    """Any one step costs the whole solution."""
    return timed(partial(explain, puzzle.rules, puzzle.clues))[1]


def puzzles():
    for rules in KINDS:
        name = f"{rules.length} of {len(rules.symbols):2}{', repeats' * rules.repeats:9}"
        for grade in GRADES:
            first, slowest, memory = in_cold_process(measure_puzzles, rules, grade)
            step = in_cold_process(measure_step, deal(rules, grade, Random(grade)))
            print(
                f"{name} grade {grade}: first deal {first:4.0f} ms   slowest of 20 more {slowest:4.0f} ms"
                f"   first step {step:3.0f} ms   +{memory:.0f} MB"
            )


def reasons():
    """How 2,000 random puzzles of each kind divide into grades, and their steps into sorts of reason."""
    for rules in KINDS:
        random = Random(1)
        drawn = [clues for _ in range(2000) if len(clues := dealing.draw_clues(rules, random)) <= dealing.MOST_ROWS]
        grades = Counter(dealing.grade_of(rules, clues) for clues in drawn)
        names = Counter(step.reason.name for clues in drawn for step in explain(rules, clues))
        tried = sum(count for name, count in names.items() if name.endswith(("_over", "_under")))
        listed, general, steps = names["few_codes"] + names["few_codes_checked"], names["no_fit"], names.total()
        print(
            f"{rules.length} of {len(rules.symbols):2}{', repeats' * rules.repeats:9} {steps / len(drawn):4.1f} steps"
            f"   argued {1 - (listed + tried + general) / steps:.1%}   listed {listed / steps:.1%}"
            f"   tried {tried / steps:.1%}   general {general / steps:.1%}"
            f"   grades {' '.join(f'{grades[grade] / 2000:.0%}' for grade in GRADES)}"
        )
    for strength in range(1100, 2400, 150):
        solved = share_solved(strength, CLASSIC, Random(1), puzzles=5000)
        print(f"a player of {strength} solves {solved:.0%} of the four-color puzzles picked for them")


PARTS = {part.__name__: part for part in (speed, latency, strength, large, duels, hunts, puzzles, reasons)}
PARTS |= {part.__name__: part for part in (duel.duel_speed, duel.perfect, duel.best_reply)}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.solver", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(PARTS)} (default: speed, latency, duel_speed)")
    names = parser.parse_args().parts or ["speed", "latency", "duel_speed"]
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"no such part: {', '.join(unknown)}")
    for name in names:
        print(f"== {name}")
        PARTS[name]()


if __name__ == "__main__":
    main()
