import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from hitblow_site.base.db.compiled import Compiled, CompiledUpdate, Param
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.realtime.batching import Batched


@pytest.fixture
def users(db):
    return User.objects.bulk_create(User(username=name, name_key=name) for name in ("ann", "bob", "o'%s"))


def test_a_compiled_query_gives_what_the_queryset_would(users):
    fields = ("username", "date_joined", "is_active", "last_login")
    compiled = Compiled(User.objects.filter(username=Param("name"), date_joined__lt=Param("now")).values_list(*fields))
    for user in users:
        assert compiled.rows(name=user.username, now=timezone.now()) == [[getattr(user, name) for name in fields]]
    assert compiled.rows(name="ann", now=timezone.now() - timedelta(minutes=1)) == []


def test_a_compiled_update_is_stored(users):
    update, now = CompiledUpdate(User.objects.filter(pk=Param("id")), last_login=Param("at")), timezone.now()
    assert [update.run(id=pk, at=now) for pk in (users[0].pk, 0)] == [1, 0]
    assert User.objects.get(last_login=now) == users[0]
    assert update.run(id=users[0].pk, at=None) == 1
    assert not User.objects.exclude(last_login=None).exists()


def test_many_takes_numbers_strings_or_nothing(users):
    assert set(User.objects.filter(pk__in=JsonIds([users[0].pk, *range(-50_000, 0)]))) == {users[0]}
    assert set(User.objects.filter(username__in=JsonIds(["bob", "o'%s", '"']))) == set(users[1:])
    assert not User.objects.filter(pk__in=JsonIds([]))


def test_callers_who_arrive_during_a_batch_share_the_next():
    batches = []

    async def work(items):
        batches.append(items)
        await asyncio.sleep(0)

    async def call_at_once():
        await asyncio.gather(*map(Batched(work), [0, 1, 2, 0]))

    with ThreadPoolExecutor(1) as thread:  # the browser tests may have left a loop running on this one
        thread.submit(asyncio.run, call_at_once()).result()
    assert batches == [{0}, {0, 1, 2}]
