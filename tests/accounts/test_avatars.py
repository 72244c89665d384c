from django.template import Context, Template

from accounts import avatars
from accounts.models import User
from games.models import Seat


def test_an_avatar_never_changes():
    assert [avatars.of_user(1), avatars.of_seed("token")] == ["2234", "2511"]


def test_a_thousand_accounts_in_a_row_all_differ_and_neighbors_differ_at_a_glance():
    codes = [avatars.of_user(user_id) for user_id in range(1, 1084)]
    assert len(set(codes)) == 1080
    assert avatars.CPU not in codes
    for gap in (1, 2, 3):
        assert min(sum(map(str.__ne__, *pair)) for pair in zip(codes, codes[gap:], strict=False)) == 3


def test_every_kind_of_seat_has_one():
    seats = [Seat(user_id=7), Seat(guest="token"), Seat(cpu_level="easy"), Seat()]
    assert [seat.avatar for seat in seats] == [User(pk=7).avatar, avatars.of_seed("token"), "2222", ""]


def test_the_tag_takes_a_person_an_id_a_code_or_nobody():
    def drawn(who):
        return Template("{% load avatars %}{% avatar who %}").render(Context({"who": who}))

    assert drawn(User(pk=7)) == drawn(Seat(user_id=7)) == drawn(7) == drawn(avatars.of_user(7)) != drawn(8)
    assert drawn(None).count('data-symbol=""') == 4
    assert "<b" not in drawn('"><b')
