from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.models import Game
from hitblow_site.base.db.batches import update_each
from hitblow_site.base.db.compiled import Compiled, Param
from hitblow_site.base.db.json_ids import JsonIds


@pytest.fixture
def users(db):
    return User.objects.bulk_create(User(username=name, name_key=name) for name in ("ann", "bob", "o'%s"))


def test_a_compiled_query_gives_what_the_queryset_would(users):
    fields = ("username", "date_joined", "is_active", "last_login")
    compiled = Compiled(User.objects.filter(username=Param("name"), date_joined__lt=Param("now")).values_list(*fields))
    for user in users:
        assert compiled.rows(name=user.username, now=timezone.now()) == [[getattr(user, name) for name in fields]]
    assert compiled.rows(name="ann", now=timezone.now() - timedelta(minutes=1)) == []


def test_a_compiled_querys_constants_stay_text(users):
    odd = User.objects.filter(username="o'%s", username__contains="%", pk__gt=-1, is_active=True)
    assert Compiled(odd.values_list("username")).rows() == [["o'%s"]]
    assert Compiled(odd.filter(pk=Param("id")).values_list("username")).rows(id=users[2].pk) == [["o'%s"]]


def test_each_row_gets_its_own_values(users):
    now = timezone.now()
    changes = {
        user.pk: {"last_login": at, "email": user.username} for user, at in zip(users, [now, None], strict=False)
    }
    assert update_each(User, changes | {0: changes[users[0].pk]}) == set(changes)
    assert list(User.objects.order_by("pk").values_list("last_login", "email")) == [
        (now, "ann"),
        (None, "bob"),
        (None, ""),
    ]


def test_a_row_is_written_only_at_the_version_that_was_read(guest):
    fresh, stale = guest.start(), guest.start()
    changes = {fresh.pk: {"version": 2, "deadline": None}, stale.pk: {"version": 1, "deadline": None}}
    assert update_each(Game, changes, counter="version") == {fresh.pk}


def test_many_takes_numbers_strings_or_nothing(users):
    assert set(User.objects.filter(pk__in=JsonIds([users[0].pk, *range(-50_000, 0)]))) == {users[0]}
    assert set(User.objects.filter(username__in=JsonIds(["bob", "o'%s", '"']))) == set(users[1:])
    assert not User.objects.filter(pk__in=JsonIds([]))
