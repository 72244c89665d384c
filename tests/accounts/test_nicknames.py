import pytest

from accounts import moderation, nicknames
from accounts.models import User

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("typed", "stored"), [(" Ｔａｒｏ\u200b", "Taro"), ("ｻｸﾗ", "サクラ"), ("小明", "小明")])
def test_a_nickname_has_one_spelling(typed, stored):
    assert nicknames.clean(typed).name == stored


def test_nicknames_that_look_alike_share_a_key():
    assert nicknames.clean("Oli").key == nicknames.clean("0LI").key != nicknames.clean("Ola").key


@pytest.mark.parametrize(
    ("typed", "reason"), [("<b>hi</b>", "letters"), ("a b", "spaces"), ("a" * 5000, "2 to 20"), ("Admin", "staff")]
)
def test_a_nickname_follows_the_rules_for_names(typed, reason):
    with pytest.raises(nicknames.InvalidNickname) as refused:
        nicknames.clean(typed)
    assert reason in refused.value.message


def test_a_blank_nickname_is_asked_for():
    with pytest.raises(nicknames.NicknameRequired):
        nicknames.clean(" \u200b")


def test_a_nickname_cannot_pass_for_an_account_unless_it_is_the_guests_own_sign_up():
    User.objects.create(username="Oliver", signed_up_as_guest="token")
    with pytest.raises(nicknames.NicknameTaken):
        nicknames.clean("0liver", "another")
    assert nicknames.clean("Oliver", "token").name == "Oliver"


def test_a_name_that_staff_took_away_is_no_nickname():
    moderation.force_rename(User.objects.create(username="Rudeword"))
    with pytest.raises(nicknames.InvalidNickname):
        nicknames.clean("RUDEW0RD")
    assert nicknames.clean("Rude").name == "Rude"


def test_the_last_nickname_is_remembered(rf):
    request = rf.get("/")
    request.session = {}
    assert nicknames.last(request) == ""
    nicknames.remember(request, "Mika")
    assert nicknames.last(request) == "Mika"
