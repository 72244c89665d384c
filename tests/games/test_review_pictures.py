import re
from itertools import pairwise

import pytest

from games.engine import CLASSIC, DUEL
from games.engine.review import review
from games.models import Game
from games.views import splits
from tests.games.engine.playouts import board
from tests.games.played import played


def last_picture(*codes, seats=1):
    return splits.picture(review(DUEL if seats == 2 else CLASSIC, board("4152", *codes), seats).guesses[-1])


def test_both_strips_hold_the_same_answers_at_the_same_scale():
    picture = last_picture("1234", "1256")
    for strip in (picture.played, picture.best):
        assert [block.width for block in strip] == pytest.approx([100 * block.answers / 88 for block in strip])
        assert all(one.left + one.width == other.left for one, other in pairwise(strip))
        assert (strip[0].left, strip[-1].left + strip[-1].width) == pytest.approx((0, 100))
    assert [block.score for block in (*picture.played, *picture.best) if block.came] == [(1, 2)]
    assert [block.score for block in (*picture.played, *picture.best) if block.wins] == [(4, 0)]


@pytest.mark.parametrize(
    ("codes", "seats", "words"),
    [
        ("1234", 1, "Every opening guess"),
        ("1234 2351", 1, "no better way to split these 88 answers"),
        ("1234 1234", 1, "could tell nothing"),
        ("1234 4516", 1, "as many as 24 answers, and the best guess 17 at most"),
        ("1234 3162 5123", 1, "into 4 groups, and this one into only 3"),
        ("1234 5463 1423 4625 5312", 1, "could have won at once"),
        ("1234 3162 5123 2561 5316", 1, "Only one answer was left"),
        ("1234 2156", 2, "larger groups: its winning chance is 55%, and this one’s 50%"),
        ("1234 1342", 2, "No guess would have given a better chance"),
        ("1234 2453 2541 5143", 2, "Waiting told the opponent nothing"),
        ("1234 2453 2541 5143 5341", 2, "could have won at once"),
    ],
)
def test_the_sentence_says_what_is_true_of_the_two_splits(codes, seats, words):
    assert words in last_picture(*codes.split(), seats=seats).why


def test_the_page_draws_and_speaks_a_weak_guess_without_a_tap(guest):
    game = played(guest, "4152", "1234", "1256", "4152")
    page = guest.get(f"/games/{game.pk}/review/").text
    opened = re.search(r"<details[^>]* open>.*?</details>", page, re.DOTALL)[0]
    played_words, best_words = re.findall(r'<svg role="img" aria-label="(.*?)"', opened)
    assert "1 hit 2 blows (The score that came): " in played_words
    assert best_words.endswith("4 hits 0 blows: 1.")
    assert opened.count('class="came"') == 1


def test_a_long_run_of_repeats_is_drawn_once(guest):
    game = guest.start(digits=5)
    Game.objects.filter(pk=game.pk).update(answer="41520", codes=" ".join(["12345"] * 400))
    guest.resign(game)
    assert guest.get(f"/games/{game.pk}/review/").text.count("<figure") == 2
