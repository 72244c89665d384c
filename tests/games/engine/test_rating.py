import pytest

from games.engine.rating import Skill, rate
from tests.games.engine.league import KINDS, League

NEW, SETTLED = Skill(), Skill(1500, 40)


def test_players_of_known_strength_end_in_the_right_order():
    league = League(seed=0, each=10).play(200)
    assert league.order == KINDS
    assert league.in_order > 0.85
    assert 3 < league.change < 8


@pytest.mark.parametrize("winner", [0, 1])
def test_a_first_match_moves_both_by_about_twenty(winner):
    skills = rate(NEW, NEW, winner)
    assert skills[winner].mean == pytest.approx(1522, abs=1)
    assert skills[1 - winner].mean == pytest.approx(1478, abs=1)
    assert all(skill.deviation < NEW.deviation for skill in skills)


def test_a_draw_moves_only_unequal_players():
    assert [skill.mean for skill in rate(NEW, NEW, None)] == pytest.approx([1500, 1500])
    stronger, weaker = rate(Skill(1600), Skill(1400), None)
    assert stronger.mean < 1600
    assert weaker.mean > 1400


def test_an_upset_counts_for_more():
    expected, _ = rate(SETTLED, Skill(1400, 40), 0)
    upset, _ = rate(SETTLED, Skill(1600, 40), 0)
    assert 1500 < expected.mean < upset.mean


def test_a_newcomer_moves_more_than_a_settled_opponent():
    newcomer, settled = rate(NEW, SETTLED, 0)
    assert newcomer.mean - 1500 > 4 * (1500 - settled.mean) > 0
