"""A little of everything, and an open game of each kind. owner and friend are left in mid-match."""

from datetime import timedelta

from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts import presence
from accounts.models import Block, Connection, Friendship, Report, User
from arena import weekly
from arena.models import Event, Flag
from arena.races.models import Repeat
from games import backlog
from games.matches import queue
from games.matches.modes import RANDOM_MATCH
from games.matches.seating import seat_players
from games.models import Game
from hitblow_site.base.background import heartbeat
from hitblow_site.pages.models import Bulletin, Message
from hitblow_site.pages.overview import counting
from tests.accounts.two_step import Phone
from tests.arena.races import steps as races
from tests.games.secret import steps as secret
from tests.support.clients import PASSWORD, Visitor, miss
from tests.support.staff import act


def populate():
    owner, friend, outsider, mei, ren = (
        Visitor(User.objects.create_user(name, f"player{number}@example.com", PASSWORD))
        for number, name in enumerate(["owner", "friend", "ひなた", "mei", "ren"])
    )
    staff = User.objects.create_superuser("staff", "staff@example.com", PASSWORD)
    staff.groups.add(*staff.groups.model.objects.all())
    Friendship.objects.create(sender=owner.user, receiver=friend.user, accepted=True)
    Block.objects.create(sender=friend.user, receiver=outsider.user)
    Report.objects.create(sender=friend.user, receiver=outsider.user, reason="other", details="It's\n“多行”.")
    Message.objects.create(email="visitor@example.com", text="Hello")
    now = timezone.now()
    Event.objects.create(name="Past", multiplier=2, starts_at=now - timedelta(days=2), ends_at=now - timedelta(days=1))

    guest = Visitor()
    for player in (owner, guest):
        for mode in ("solo", "daily"):
            play(player.start(mode), [player], to_the_end=True)
        play(player.start("cpu", level="easy"), [player], to_the_end=False)
    outsider.send("/api/rooms/")
    for to_the_end in (True, False):
        play(owner.start("arena", level=3), [owner], to_the_end)
        play(seat_players(RANDOM_MATCH, owner.user.pk, friend.user.pk), [owner, friend], to_the_end)

    play_alone(owner, friend, guest)
    hold_races(owner, friend, guest)
    play(secret.begin(mei, ren), [mei], to_the_end=False, code=secret.MISS)
    run_the_site(Visitor(staff), owner)

    Phone(outsider.user)
    SocialAccount.objects.create(user=mei.user, provider="google", uid="mei-at-google")
    mei.user.user_permissions.add(Permission.objects.get(codename="view_figures"))
    queue.join(outsider.user.pk)
    presence.arrive([Connection("socket", outsider.user.pk, presence.user_group(outsider.user.pk), heartbeat.PROCESS)])
    backlog.claim()
    backlog.analyse_all()
    counting.count_all()
    heartbeat.beat()


def play_alone(owner, friend, guest):
    """A mistake, puzzles, a set code, and a secret duel in which the CPU waits for its opponent's code."""
    play(game := owner.start(), [owner], to_the_end=False)
    play(game, [owner], to_the_end=True)  # which repeats the guess
    for player in (owner, guest):
        player.guess(puzzle := player.start("puzzle"), puzzle.answer)
    assert owner.send(f"/api/games/{owner.start('puzzle', digits=3).pk}/step/", step=0).status_code == 200
    code = owner.send("/api/codes/", game=game.pk).json()["id"]
    for player, to_the_end in [(guest, True), (friend, False)]:
        started = player.send(f"/api/codes/{code}/play/", nickname="Mika").json()
        play(Game.objects.get(pk=started["id"]), [player], to_the_end)
    friend.start("cpu", level="easy", variant="secret", digits=3)


def hold_races(owner, friend, guest):
    races.sprinted(friend, *[1] * 8)  # fast enough for a flag
    races.played(races.tournament(), owner, friend)
    races.tournament(owner, name="Weekly", repeat=Repeat.WEEKLY, language="en", translations={"ko": {"name": "주간"}})
    race = races.host(owner, name="Friday race")
    races.act(guest, race, "join", nickname="Mika")
    races.begin(owner, race)
    races.solve(guest, race, tries=2)
    play(races.deal(guest, race), [guest], to_the_end=False)
    races.pass_time(sprint := races.sprint(owner), 5)
    play(races.deal(owner, sprint), [owner], to_the_end=False)


def run_the_site(staff, reader):
    day = timedelta(days=1)
    tomorrow = {"starts_at": timezone.now() + day, "ends_at": timezone.now() + 2 * day}
    weekly.repeat_weekly(Event.objects.create(name="Deep End", multiplier=5, lowest_level=7, **tomorrow))
    texts = {"name": "News", "language": "en", "translations": {"ja": {"name": "お知らせ"}}}
    bulletin = Bulletin.objects.create(**texts, link="/arena/", starts_at=timezone.now(), ends_at=tomorrow["ends_at"])
    reader.post(f"/announcements/{bulletin.pk}/dismiss/")
    act(staff, "close", Flag.objects.get())


def play(game, players, to_the_end, code=""):
    assert players[0].guess(game, code or miss(game)).status_code == 200
    if to_the_end:
        assert players[-1].guess(game, game.answer).status_code == 200
