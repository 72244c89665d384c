"""Duels in plain Python, with waits and the limit, to check the book and Perfect. A set of codes is an integer."""

from functools import cache
from random import Random
from statistics import fmean

from games.engine import DUEL
from games.engine.cpu import options
from tests.games.engine.playouts import board, classes, every_code, mirror_images, remembered_score

CODES = every_code(DUEL)
BIT = {code: 1 << number for number, code in enumerate(CODES)}


def set_of(codes):
    return sum(map(BIT.get, codes))


def members(answers):
    while answers:
        code = CODES[answers.bit_length() - 1]
        answers ^= BIT[code]
        yield code


@cache
def replies_to(guess):
    return {got: set_of(codes) for got, codes in classes(guess, CODES, remembered_score).items()}


def answers_after(history):
    answers = set_of(CODES)
    for guess, got in history:
        answers &= replies_to(guess)[got]
    return answers


def outcomes(guess, answers):
    """Each score short of winning, with the answers that it leaves."""
    return [(got, left) for got, fitting in replies_to(guess).items() if (left := answers & fitting)]


def wins(guess, answers):
    return bool(BIT[guess] & answers)


def waits(guess, answers):
    return not wins(guess, answers) and len(outcomes(guess, answers)) == 1


@cache
def distinct_guesses(answers):
    """One guess for each way to split `answers`. The parts also show whether the guess could win."""
    return list({frozenset(map(answers.__and__, replies_to(guess).values())): guess for guess in CODES}.values())


@cache
def brute_value(answers, turns):
    """The definition of a position's value, with no book, symmetry or shortcut."""
    return max(brute_margin(guess, answers, turns) for guess in distinct_guesses(answers)) if turns else 0


def brute_margin(guess, answers, turns):
    return wins(guess, answers) - sum(brute_value(left, turns - 1) for _, left in outcomes(guess, answers))


def small_positions(count):
    """Histories with any first guess, repeats and any length, with their 3 to 7 answers and the guesses left."""
    random = Random(1)
    while count:
        answer, *codes = random.sample(CODES, random.randint(3, 4))
        codes += random.choices(codes, k=random.choice([0, 1, random.randrange(DUEL.limit - len(codes))]))
        random.shuffle(codes)
        history = board(answer, *codes)
        if 3 <= (answers := answers_after(history)).bit_count() <= 7:
            yield history, answers, DUEL.limit - len(history)
            count -= 1


@cache
def _images(code):
    return list(mirror_images(code))


@cache
def lowest_image(answers):
    """The lowest of a set's mirror images, and the number of the symmetry that gives it."""
    images = [set_of(codes) for codes in zip(*map(_images, members(answers)), strict=True)]
    return min(images), images.index(min(images))


def best_reply(history, perfect_moves):
    """The mover's margin after `history`, which opens with 1234, between Perfect and the best reply to it.

    The reply tries every guess, and also gets to pick which of its options Perfect plays.
    """
    known = {}

    def margin(history, answers, perfect_moves):
        turns = DUEL.limit - len(history)
        if not turns or answers.bit_count() < 3:
            return brute_value(set_of(CODES[: answers.bit_count()]), turns)  # all pairs are alike
        key = lowest_image(answers)[0], turns, perfect_moves
        if key not in known:
            guesses = options("perfect", history) if perfect_moves else distinct_guesses(answers)
            margins = (margin_of(guess, history, answers, perfect_moves) for guess in guesses)
            known[key] = min(margins) if perfect_moves else max(margins)
        return known[key]

    def margin_of(guess, history, answers, perfect_moves):
        later = (margin([*history, (guess, got)], left, not perfect_moves) for got, left in outcomes(guess, answers))
        return wins(guess, answers) - sum(later)

    return margin(history, answers_after(history), perfect_moves)


def result(first, second):
    """The mean numbers of the 360 answers that the first and the second level win, over all their random choices.

    Besides the candidates and the turn, Master's choice depends on whether its opponent has waited, and Easy's on the
    latest clue. Each position is played out as its lowest mirror image.
    """
    levels, by_position, by_guess, choices = (first, second), {}, {}, {}

    def from_position(history, answers, clue, waited):
        turn = len(history)
        if turn == DUEL.limit or answers.bit_count() == 1:
            return int(turn < DUEL.limit), 0
        level, (answers, mirror) = levels[turn % 2], lowest_image(answers)
        clue = _images(clue)[mirror] if "easy" in levels else "1234"
        place = answers, turn, waited, level == "easy" and clue
        history = [(_images(code)[mirror], got) for code, got in history]
        if place not in choices:
            choices[place] = options(level, history)
        guesses = choices[place]
        key = place, waits(guesses[0], answers) and clue  # a wait leaves the clue as the latest
        if key not in by_position:
            won, lost = zip(*(from_guess(guess, history, answers, clue, waited) for guess in guesses), strict=True)
            by_position[key] = fmean(won), fmean(lost)
        return by_position[key]

    def from_guess(guess, history, answers, clue, waited):
        key = guess, answers, len(history), waited
        if key in by_guess:
            return by_guess[key]
        won, lost, waiting = wins(guess, answers), 0, waits(guess, answers)
        waited = waited or (waiting and levels[1 - len(history) % 2] == "master")
        for got, left in outcomes(guess, answers):
            theirs, mine = from_position([*history, (guess, got)], left, clue if waiting else guess, waited)
            won, lost = won + mine, lost + theirs
        if not waiting:
            by_guess[key] = won, lost
        return won, lost

    return from_guess("1234", [], set_of(CODES), None, False)
