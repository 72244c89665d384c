"""What each kind of staff can reach, across every app's admin."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group

from accounts.models import Report, User
from arena.models import Flag
from arena.races.models import Race
from games.models import Game
from hitblow_site.pages.models import Bulletin, Message
from tests.arena.races import steps as races
from tests.arena.steps import hold_event, win
from tests.games.codes.steps import begin, set_code
from tests.support.clients import miss
from tests.support.staff import act, admin_url, appoint, listed

MARKUP = "<img src=x onerror=alert(1)>"
MODELS = {model._meta.model_name: model for model in admin.site._registry}


@pytest.fixture
def one_of_everything(staff, owner, friend, match):
    """Wherever a person could have typed something, there is markup."""
    event = hold_event(2, name=MARKUP, description=MARKUP, translations={"ja": {"name": MARKUP}})
    Bulletin.objects.create(name=MARKUP, description=MARKUP, starts_at=event.starts_at, ends_at=event.ends_at)
    win(owner, 3)
    Race.objects.create(host=owner.user, name=MARKUP, minutes=3).entrants.create(user=owner.user)
    races.tournament(name=MARKUP, description=MARKUP)
    races.sprint(owner)
    begin(friend, set_code(owner))
    Report.objects.create(sender=friend.user, receiver=owner.user, reason="other", details=MARKUP)
    Flag.objects.create(user=owner.user, evidence=MARKUP)
    Message.objects.create(user=owner.user, email="owner@example.com", text=MARKUP)
    owner.user.username = MARKUP
    owner.user.save()
    act(staff, "hide", owner.user)
    act(staff, "unhide", owner.user)


def test_every_admin_page_opens_and_keeps_typed_text_as_text(staff, one_of_everything):
    for model in MODELS.values():
        rows = listed(staff, model)
        assert rows, f"one_of_everything has no {model.__name__}"
        urls = [admin_url(model), admin_url(model) + "?q=owner", admin_url(model, "history", rows[0].pk)]
        for url in [*urls, *(admin_url(model, "change", row.pk) for row in rows)]:
            page = staff.get(url)
            assert (url, page.status_code, MARKUP in page.text) == (url, 200, False)


def test_the_sites_own_pages_keep_typed_text_as_text(owner, friend, match, one_of_everything):
    paths = ["/friends/", "/leaderboard/", "/arena/", "/", f"/games/{match.pk}/", f"/report/{MARKUP}/"]
    for path in [*paths, owner.user.get_absolute_url(), f"/friends/?q={MARKUP}x"]:
        page = friend.get(path).text
        assert (path, MARKUP in page, "&lt;img" in page) == (path, False, True)


@pytest.mark.parametrize(
    ("group", "powers"),
    [
        (
            "Moderators",
            {
                **dict.fromkeys(["user", "game", "award", "race", "entrant", "edition", "sprint"], "view"),
                **dict.fromkeys(["report", "flag", "message", "setcode", "attempt"], "view change"),
            },
        ),
        (
            "Event managers",
            {
                **dict.fromkeys(["event", "bulletin"], "view add change delete"),
                "tournament": "view add change",
                "edition": "view",
            },
        ),
    ],
)
def test_a_group_has_these_powers_and_no_others(outsider, owner, one_of_everything, group, powers):
    appoint(outsider, group)
    for name, model in MODELS.items():
        pk = owner.user.pk if model is User else model.objects.first().pk
        responses = {
            "view": outsider.get(admin_url(model)),
            "add": outsider.get(admin_url(model, "add")),
            "change": outsider.post(admin_url(model, "change", pk)),
            "delete": outsider.get(admin_url(model, "delete", pk)),
        }
        allowed = " ".join(power for power, response in responses.items() if response.status_code != 403)
        assert (name, allowed) == (name, powers.get(name, ""))


@pytest.mark.parametrize("group", ["Moderators", "Event managers"])
def test_no_group_can_touch_credentials_or_staff_flags(outsider, owner, group):
    appoint(outsider, group)
    form = {"username": "owner", "email": "x@example.com", "is_staff": "on", "groups": Group.objects.first().pk}
    page = admin_url(User, "change", owner.user.pk)
    assert outsider.post(page, form).status_code == 403
    assert outsider.post(page.replace("change", "password"), {"password1": "x", "password2": "x"}).status_code == 403
    assert 'id="id_password' not in outsider.get(page).text
    for action in ("confirm_address", "delete_selected"):
        act(outsider, action, owner.user, post="yes")
    assert not User.objects.get(pk=owner.user.pk).emailaddress_set.exists()


def test_allauths_own_pages_are_not_in_the_admin():
    assert not {model._meta.app_label for model in MODELS.values()} & {"account", "socialaccount"}


def test_staff_see_a_board_only_once_it_has_ended(staff, owner):
    game = owner.start("arena", level=10)
    owner.guess(game, miss(game))
    page = admin_url(Game, "change", game.pk)
    assert game.answer not in staff.get(page).text + staff.get(admin_url(Game)).text
    owner.resign(game)
    assert game.answer in staff.get(page).text


def test_staff_do_not_see_a_finished_daily_while_others_can_play_it(staff, owner):
    game = owner.start("daily")
    owner.guess(game, game.answer)
    page = staff.get(admin_url(Game, "change", game.pk)).text
    assert "Hidden while it can still be played" in page
    assert f"Answer {game.answer}" not in page


@pytest.mark.parametrize(
    ("model", "lookup"),
    [
        ("game", "answer"),
        ("game", "codes__endswith"),
        ("award", "game__answer"),
        ("user", "reports_sent__receiver"),
        ("user", "reports_sent__isnull"),
        ("user", "seats__game__answer"),
        ("award", "user__seats__game__answer"),
        ("user", "password__startswith"),
        ("report", "sender__password__startswith"),
    ],
)
def test_a_list_cannot_be_filtered_by_a_secret(staff, model, lookup):
    assert staff.get(admin_url(MODELS[model]), {lookup: "1"}).status_code == 400
