"""The figures of a record, and the page on which a guest sees theirs."""

import pytest
from django.utils import timezone

from arena import awards
from games import analysis, store
from games.models import Analysis, Game
from hitblow_site.base.web.charts import Chart
from tests.arena.steps import win
from tests.games.played import played, won_in
from tests.support.clients import PASSWORD, Visitor


def analysed():
    for game in Game.objects.exclude(reason=""):
        analysis.analyse(store.load(game.pk))


def progress(visitor, **query):
    return visitor.get("/progress/", query, follow=True)


def test_the_figures_of_a_kind_come_from_its_games_without_hints(owner):
    careful = played(owner, "4152", "1234", "2156", "4152")  # 2156 is ruled out, and a good probe
    careless = won_in(5, owner)
    owner.resign(given_up := played(owner, "4152", "1234"))
    owner.resign(owner.start())
    hinted = played(owner, "4152", "1234", "1234")
    owner.send(f"/api/games/{hinted.pk}/hint/")
    owner.guess(hinted, "4152")
    won_in(2, owner, digits=4)
    played(owner, "4152", "1234")
    analysed()
    page = progress(owner)
    skill = page.context["skill"]
    marks = [Analysis.objects.get(seat__game=game).skill for game in (careful, careless, given_up)]
    assert marks[0] > marks[1]
    assert (skill.trend.chart.marks, skill.trend.now) == (marks[:2], round(sum(marks[:2]) / 2))
    assert [(choice.games, choice.current) for choice in skill.kinds] == [(3, True), (1, False)]
    assert skill.totals.bars == [(3, 1, False), (4, 0, False), (5, 1, False), ("✕", 1, False)]
    assert "<b>4.0</b> par 4.0" in page.text
    assert "<b>75%</b> 3 of 4" in page.text
    assert "<b>2.0</b> par 5.2" in progress(owner, kind="digits-4").text
    assert "No game of this kind counts yet" in progress(owner, kind="duel").text


def test_games_that_await_analysis_are_counted_aloud_and_a_voided_win_never(owner):
    won_in(2, owner)
    won_in(3, owner)
    awards.void(win(owner, 3, guesses=2).award)
    assert "2 games are still waiting" in progress(owner).text
    analysed()
    page = progress(owner)
    assert "still waiting" not in page.text
    assert [choice.games for choice in page.context["skill"].kinds] == [2]


def test_skill_is_the_mean_of_the_last_ten_games_against_the_ten_before(owner):
    for mark in [0] + [60] * 10 + [80] * 10:
        seat = won_in(1, owner).seated[0]
        Analysis.objects.create(seat=seat, kind="colors", ended_at=timezone.now(), skill=mark)
    page = progress(owner)
    assert page.context["skill"].trend.now == 80
    assert "+20 on the 10 before" in page.text


def test_a_guest_sees_only_their_own_record_and_it_comes_along_at_sign_up(guest):
    assert "Your record starts with one game" in progress(guest).text
    game = won_in(3, guest)
    analysed()
    before = progress(guest)
    assert "no-store" in before["Cache-Control"]
    assert game.pk in before.text
    assert game.pk not in progress(Visitor()).text
    form = {"username": "newcomer", "email": "new@example.com", "password1": PASSWORD, "password2": PASSWORD}
    guest.post("/accounts/signup/", form)
    after = progress(guest, result="win")
    assert after.redirect_chain == [("/players/newcomer/?result=win", 302)]
    assert after.context["skill"].totals == before.context["skill"].totals
    assert after.context["bests"] == before.context["bests"] != []


def test_the_cpu_page_shows_the_ladder_and_offers_the_next_level(guest):
    assert 'value="easy" checked' in guest.get("/cpu/").text
    played(guest, "4152", "4152", mode="cpu", level="normal")
    page = guest.get("/cpu/").text
    assert "Normal beaten · Hard is next" in page
    assert "<b>Normal</b> 1 won" in page
    assert 'value="hard" checked' in page


@pytest.mark.parametrize(
    ("values", "top", "axis", "line"),
    [
        ([1500, 1519, 1481], None, (1520, 1500, 1480), "0.0,50.0 150.0,2.5 300.0,97.5"),
        ([1500, 1500], None, (1500, 1490, 1480), "0.0,0.0 300.0,0.0"),
        ([0], 100, (100, 50, 0), "0.0,100.0"),
    ],
)
def test_a_chart_fits_its_values_on_a_round_axis(values, top, axis, line):
    chart = Chart([(timezone.now(), value) for value in values], top=top)
    assert (chart.axis, chart.line) == (axis, line)


def test_a_long_chart_has_a_short_table_with_both_its_ends():
    table = Chart([(timezone.now(), value) for value in range(100)]).table
    assert [value for _, value in table] == [99, 88, 77, 66, 55, 44, 33, 22, 11, 0]
