"""Whole games, scored in plain Python, to check what the solver and the CPU claim."""

from collections import Counter, defaultdict
from functools import cache
from itertools import permutations, product
from random import Random
from statistics import fmean

from games.engine import DUEL, hunter, score
from games.engine.solver.clues import Knowledge

remembered_score = cache(score)


def every_code(rules):
    symbols, length = rules.symbols, rules.length
    codes = product(symbols, repeat=length) if rules.repeats else permutations(symbols, length)
    return ["".join(code) for code in codes]


def board(answer, *codes):
    return [(code, score(answer, code)) for code in codes]


def plain_candidates(rules, history):
    return [code for code in every_code(rules) if all(score(code, guess) == got for guess, got in history)]


def classes(guess, answers, score=score):
    """The answers other than `guess`, by the score that they give it."""
    found = defaultdict(list)
    for answer in answers:
        if answer != guess:
            found[score(answer, guess)].append(answer)
    return found


def play(rules, player, answer, opening=()):
    """The history of a game in which `player` takes over after `opening`."""
    history = board(answer, *opening)
    while not history or history[-1][0] != answer:
        assert len(history) < 30
        history += board(answer, player(rules, history))
    return history


def lengths(rules, player, opening=()):
    """How many answers take each number of guesses, when `player` takes over after `opening`."""
    found = Counter()

    def explore(history, answers):
        turn = len(history)
        assert turn < 30
        guess = opening[turn] if turn < len(opening) else player(rules, history)
        found[turn + 1] += guess in answers
        for got, left in classes(guess, answers).items():
            explore([*history, (guess, got)], left)

    explore([], every_code(rules))
    return +found


def total(lengths):
    return sum(guesses * answers for guesses, answers in lengths.items())


def win_rate(player, opponent, *, openings=(["1234"], ["1234"]), mirrored=True, recall=lambda mover, history: None):
    """The exact share of duels that `player` wins, over both seats, every answer and every choice.

    A player maps a history to the guesses that it picks from at random, and always takes a sure win.
    `recall` gives whatever that choice depends on besides the candidates. If both treat `mirrored` positions
    alike, their `openings` stand for all others, and a second guess for its mirror images. A draw counts as
    half a win.
    """
    by_position, by_guess = {}, {}

    def wins(history, answers, mover, other):
        if len(history) == DUEL.limit:
            return len(answers) / 2
        if len(answers) == 1:
            return 1
        key = mover, answers, recall(mover, history)
        if key not in by_position:
            guesses = mover(history)
            if mirrored and len(history) == 1:
                guesses = [min(mirror_images(guess)) for guess in guesses]
            by_position[key] = fmean(wins_with(guess, history, answers, mover, other) for guess in guesses)
        return by_position[key]

    def wins_with(guess, history, answers, mover, other):
        key = mover, answers, recall(mover, history), guess
        if key not in by_guess:
            by_guess[key] = len(answers) - sum(
                wins([*history, (guess, got)], tuple(left), other, mover)
                for got, left in classes(guess, answers, remembered_score).items()
            )
        return by_guess[key]

    answers = tuple(every_code(DUEL))
    as_first = fmean(wins_with(guess, [], answers, player, opponent) for guess in openings[0])
    as_second = len(answers) - fmean(wins_with(guess, [], answers, opponent, player) for guess in openings[1])
    return (as_first + as_second) / (2 * len(answers))


def mirror_images(code):
    """`code` under each of the 48 renamings and reorderings that leave 1234 as it is."""
    for order, spare in product(permutations("1234"), ["56", "65"]):
        renamed = code.translate(str.maketrans("".join(order) + spare, "123456"))
        yield "".join(renamed[int(place) - 1] for place in order)


def random_candidate(random):
    """The yardstick for large games. Only for speed does it use the solver's filter."""

    def player(rules, history):
        known = Knowledge.of(rules, history)
        return known.space.unpack(known.candidates[random.randrange(known.count)])

    return player


def hunt(level, rules, secret, seed):
    """The CPU's game at one secret of a secret duel, however long it takes."""
    history = []
    while not history or history[-1][0] != secret:
        history += board(secret, hunter.choose(level, rules, history, seed))
    return history


def hunts_by(level, rules, games):
    """The guesses that a level needs for each of some secrets, which are the same for every level."""
    random = Random(1)
    return [len(hunt(level, rules, rules.draw(random), f"game {number}")) for number in range(games)]
