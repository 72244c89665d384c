"""A class of 40 guests behind one address, with the rate limits on."""

import math
from collections import Counter

from hitblow_site.base.web import limits
from tests.arena.races.steps import begin, deal, enter, run_out
from tests.support.clients import miss

PUPILS = 40
SECONDS_A_GUESS = 1.5
GUESSES_A_CODE = 4
"""Quicker than any class, and kept up for the longest race."""
POLLS_A_SECOND = 1 / 2 + 1 / 3
"""The board's and the standings', where a network blocks sockets. With sockets a pupil makes far fewer requests."""


def test_forty_guests_hold_their_sockets_and_solve_at_once(connect, owner, lobby, settings):
    assert settings.RATE_LIMITS_ON
    begin(owner, lobby)
    seats = []
    for number in range(PUPILS):
        pupil = enter(lobby, f"pupil{number}")
        game = deal(pupil, lobby)
        seats.append((game, connect(f"/ws/games/{game.pk}/", pupil), connect(f"/ws/races/{lobby.pk}/", pupil)))
    for game, board, _standings in seats:
        board.send("guess", code=game.answer, turn=0)
    for _game, board, standings in seats:
        assert board.state(lambda game: game["outcome"])["outcome"]["points"] == 10
        standings.next("race", lambda frame: sum(row["solved"] for row in frame["race"]["rows"]) == PUPILS)


def test_a_whole_race_stays_under_every_limit_that_a_pupil_is_seen_to_spend(owner, lobby, guest, settings, monkeypatch):
    """One pupil plays one code. What that spends is multiplied by the codes that fit in each limit's window."""
    begin(owner, lobby)
    spent, spend = Counter(), limits.spend
    monkeypatch.setattr(limits, "spend", lambda name, *who, **how: (spent.update([name]), spend(name, *who, **how)))
    guest.get("/races/")
    guest.get("/play/", {"room": lobby.room}, follow=True)
    guest.post(lobby.get_absolute_url(), {"nickname": "Mika"}, follow=True)
    arriving = spent.copy()
    game = deal(guest, lobby)
    for code in [miss(game)] * (GUESSES_A_CODE - 1) + [game.answer]:
        guest.guess(game, code)
    guest.get(f"/api/games/{game.pk}/ending/")
    a_code = spent - arriving
    run_out(lobby)
    guest.get(lobby.get_absolute_url())
    assert guest.get(f"/games/{game.pk}/review/").status_code == 200
    assert {"requests_by_address", "race_joins_by_address", "solver_by_address"} < set(spent)

    for name in spent:
        allowed, window = settings.RATE_LIMITS[name]
        codes = math.ceil(window / (SECONDS_A_GUESS * GUESSES_A_CODE))
        polls = window * POLLS_A_SECOND if name.startswith("requests") else 0
        each = spent[name] + a_code[name] * codes + polls
        assert each * (PUPILS if name.endswith("address") else 1) < allowed, name
    frames, window = settings.RATE_LIMITS["frames"]
    assert math.ceil(window / SECONDS_A_GUESS) + 1 < frames  # with a ping
