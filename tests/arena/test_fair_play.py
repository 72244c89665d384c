from datetime import timedelta
from io import StringIO
from random import Random

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command

from arena import awards, repricing
from arena.models import Award, Event, Flag, LevelRecord, Total
from tests.arena.steps import board, give_up, hold_event, tallies, total, win
from tests.support.staff import act, appoint
from tests.support.waiting import race

HUMAN, MACHINE = timedelta(minutes=3), timedelta(seconds=1)


@pytest.fixture
def moderator(sign_up):
    return appoint(sign_up("moderator"), "Moderators")


def win_at(visitor, paces, level=10):
    for took in paces:
        win(visitor, level, took=took)


def test_eight_quick_wins_in_ten_raise_a_flag_that_costs_nothing_by_itself(owner):
    win_at(owner, [HUMAN, HUMAN, *[MACHINE] * 7])
    assert not Flag.objects.exists()
    win_at(owner, [MACHINE])
    assert Flag.objects.get().evidence.count("Level 10") == 10
    assert board(owner) == [(1, "owner", 10_000)]


def test_lucky_wins_spread_among_slow_ones_are_no_sign(owner):
    win_at(owner, [MACHINE, HUMAN] * 8)
    assert not Flag.objects.exists()


def test_quick_wins_at_a_low_level_are_no_sign(owner):
    win_at(owner, [MACHINE] * 8, level=4)
    assert not Flag.objects.exists()


def test_a_closed_flag_returns_only_on_new_evidence(owner, moderator):
    win_at(owner, [MACHINE] * 9)
    act(moderator, "close", Flag.objects.get())
    win_at(owner, [MACHINE] * 6)
    assert Flag.objects.count() == 1
    win_at(owner, [MACHINE])
    assert Flag.objects.count() == 2


def test_every_total_and_rank_follows_a_void_and_its_restoring(owner, friend, moderator):
    event = hold_event(2)
    win(friend, 3)
    win(owner, 2)
    game = win(owner, 4)
    before = tallies()
    for _ in range(2):
        act(moderator, "void", game.award)
    assert board(owner) == board(owner, "week") == [(1, "friend", 54), (2, "owner", 16)]
    assert total(owner, Total.event_period(event.pk)) == 16
    assert not owner.user.level_records.filter(level=4).exists()
    assert owner.see(game).json()["outcome"]["points"] == 0
    act(moderator, "restore", game.award)
    assert tallies() == before
    assert [entry.get_change_message() for entry in LogEntry.objects.order_by("pk")] == ["Voided.", "Restored."]


def test_voiding_a_players_only_award_takes_them_off_the_board(owner, moderator):
    act(moderator, "void", win(owner, 4).award)
    assert board(owner) == []


def test_two_moderators_voiding_at_once_subtract_once(transactional_db, owner):
    win(owner, 5)
    pk = win(owner, 4).award.pk
    assert sorted(race(*[lambda: awards.void(Award.objects.get(pk=pk))] * 2)) == ["", "Voided."]
    assert total(owner) == 125


def test_rebuilding_from_the_awards_agrees_with_the_running_totals(owner, friend):
    random, events = Random(1), [hold_event(2), hold_event(7, lowest_level=4)]
    for _ in range(30):
        random.choice([win, win, give_up])(random.choice([owner, friend]), random.randint(3, 5), random.randint(1, 2))
    voided = random.sample(list(Award.objects.order_by("pk")), 6)
    for award in voided:
        awards.void(award)
    Event.objects.filter(multiplier=7).update(multiplier=3)
    repricing.reprice(Event.objects.get(multiplier=3))
    events[0].delete()
    for award in voided[:3]:
        awards.restore(award)
    running = tallies()

    Total.objects.update(points=1)
    LevelRecord.objects.filter(user=owner.user).delete()
    call_command("rebuild_totals", stdout=StringIO())
    assert tallies() == running
