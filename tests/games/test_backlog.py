from django.utils import timezone

from games import backlog
from games.models import Analysis, Game, Seat, Sweep
from tests.cluster import samples
from tests.games.played import won_in
from tests.support.databases import using_database
from tests.support.server import Server
from tests.support.waiting import until


def games_analysed():
    return set(Analysis.objects.values_list("seat__game", flat=True))


def sweep():
    """Takes steps until both rounds rest. Returns the games in the order of their analysis."""
    Sweep.objects.update(due_at=timezone.now())
    taken = []
    while Sweep.objects.filter(due_at__gt=timezone.now()).count() < len(backlog.ROUNDS):
        for game_id in backlog.claim():
            backlog.analyse(game_id)
            taken.append(game_id)
    return taken


def test_the_backlog_goes_newest_first_and_comes_back_for_a_game_that_ends_later(guest, monkeypatch):
    monkeypatch.setattr(backlog, "WINDOW", 3)
    monkeypatch.setattr(backlog, "BATCH", 2)
    running = guest.start()
    games = [won_in(2, guest).pk for _each in range(7)]
    assert sweep() == games[::-1]
    assert sweep() == []
    guest.resign(running)
    assert sweep() == [running.pk]


def test_a_new_game_does_not_wait_for_the_old_ones(guest, monkeypatch):
    monkeypatch.setattr(backlog, "WINDOW", 1)
    old = [won_in(2, guest).pk for _each in range(4)]
    assert [backlog.claim() for _step in range(3)] == [[old[3]], [old[3]], [old[2]]]
    new = won_in(2, guest)
    Sweep.objects.filter(name="recent").update(due_at=timezone.now())
    assert [backlog.claim() for _step in range(2)] == [[new.pk], [old[1]]]


def test_a_game_that_fails_is_logged_once_and_holds_up_no_other(guest, caplog):
    good, broken = won_in(2, guest), won_in(2, guest)
    Game.objects.filter(pk=broken.pk).update(codes="4152 4152")
    sweep()
    sweep()
    assert games_analysed() == {good.pk}
    assert caplog.text.count(f"The game {broken.pk} could not be analysed") == 1


def test_between_rounds_it_reads_no_seat(guest, django_assert_num_queries):
    won_in(2, guest)
    sweep()
    with django_assert_num_queries(len(backlog.ROUNDS)):
        assert backlog.claim() == []


def test_of_two_processes_that_read_the_same_place_one_takes_the_step(guest):
    game = won_in(2, guest)
    read_by_both = Sweep.objects.create(name="recent")
    assert [backlog._step(backlog.ROUNDS[0], read_by_both) for _process in range(2)] == [[game.pk], []]


def test_a_server_analyses_every_finished_game_of_the_first_release(tmp_path, django_db_blocker):
    url = samples.load(samples.FOLDER / "1.0.0.sql", tmp_path / "sample.sqlite3")
    with django_db_blocker.unblock(), using_database(url), Server({"ANALYSIS_SHARE": 1}) as server:
        finished = set(Seat.objects.finished().filter(cpu_level="").values_list("pk", flat=True))
        until(lambda: finished <= set(Analysis.objects.values_list("pk", flat=True)))
        assert {"duel", "colors", "repeats"} <= set(Analysis.objects.values_list("kind", flat=True))
        assert "Traceback" not in server.output
