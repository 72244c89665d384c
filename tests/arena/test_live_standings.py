from django.utils import timezone

from accounts import moderation
from accounts.models import User
from arena import live_standings
from arena.live_standings import View
from arena.models import Event, Total
from tests.arena.steps import hold_event, win


def test_each_view_gets_what_its_page_shows_from_the_same_few_queries(
    guest, owner, friend, outsider, django_assert_num_queries
):
    event = hold_event(2)
    crowd = User.objects.bulk_create(User(username=f"u{n}", name_key=f"u{n}") for n in range(40))
    scores = {user: 100 - n // 3 for n, user in enumerate(crowd)} | {owner.user: 5, friend.user: 99, outsider.user: 500}
    Total.objects.bulk_create(Total(user=user, period=f"event:{event.pk}", points=n) for user, n in scores.items())
    moderation.hide(outsider.user)
    people = [guest, owner, friend, outsider]
    asked = {View(event.pk, n, each.user and each.user.pk): (each, {"page": n}) for each in people for n in (1, 2)}
    asked[View(event.pk, 1, owner.user.pk, frozenset([owner.user.pk, friend.user.pk]))] = (owner, {"friends": 1})
    with django_assert_num_queries(3):
        found = live_standings.read(asked)
    for view, (visitor, query) in asked.items():
        page, frame = visitor.get(event.get_absolute_url(), query).context["standings"], found[view]
        rows = [(row.rank, row.user.username, row.value) for row in page.rows]
        assert [(row["rank"], row["name"], row["points"]) for row in frame["rows"]] == rows
        assert (frame["own"] or {}).get("rank") == (page.own and page.own.rank)
        assert frame["has_next"] == page.page.has_next


def test_the_socket_tells_of_wins_and_of_the_end_and_refuses_what_the_page_would(connect, owner, outsider):
    event = hold_event(2)
    everyone, friends = (connect(f"/ws/events/{event.pk}/{who}/1/", owner) for who in ("everyone", "friends"))
    assert connect(f"/ws/events/{event.pk}/friends/1/").error() == "sign_in_required"
    unknown = connect(f"/ws/events/{event.pk + 1}/everyone/1/")
    win(outsider, 2)
    win(owner, 1)
    frames = [socket.next("standings", lambda frame: frame["own"]) for socket in (everyone, friends)]
    assert [[row["points"] for row in frame["rows"]] for frame in frames] == [[16, 2], [2]]
    assert unknown.error() == "not_found"
    Event.objects.update(ends_at=timezone.now())
    assert everyone.next("standings", lambda frame: frame["stage"].startswith("ended"))["rows"] == []
