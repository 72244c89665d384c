"""Nobody sees or acts on their own case, and only a superuser on a case about staff."""

import re
from html import unescape

import pytest
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Permission

from accounts.models import Report, User
from arena.models import Flag
from arena.races.models import Edition, Race
from hitblow_site.base.web.staff import StaffAdmin
from hitblow_site.pages.models import Message
from tests.arena.races.steps import sprint
from tests.arena.steps import win
from tests.games.codes.steps import set_code
from tests.support.clients import Visitor
from tests.support.staff import act, admin_url, appoint, listed

NOBODYS_CASE = {
    LogEntry: "its user is the one who acted, and cases_of follows the row that was acted on",
    Edition: "a tournament has no host, and its entrants have a list of their own",
}
"""The models that lead to a player and yet name none in `about`, with the reason."""


def leads_to_a_player(model, seen=()):
    targets = {field.related_model for field in model._meta.get_fields() if field.is_relation and field.concrete}
    return model is User or any(leads_to_a_player(each, (*seen, model)) for each in targets - {model, *seen})


@pytest.mark.parametrize("pages", admin.site._registry.values(), ids=str)
def test_every_admin_says_whose_cases_its_rows_are(pages, rf, staff):
    assert isinstance(pages, StaffAdmin)
    models = [pages.model, *(inline.model for inline in pages.inlines)]
    assert pages.about or pages.model in NOBODYS_CASE or not any(map(leads_to_a_player, models))
    request = rf.get("/")
    request.user = staff.user
    if pages.about:
        assert "accounts_user" in str(pages.get_queryset(request).values("pk").query).partition("WHERE")[2]


def open_cases(player, reporter):
    """One row of every kind about `player`, and a log entry for each."""
    user, game = player.user, win(player, 3)
    rows = [
        user,
        game,
        game.award,
        Report.objects.create(sender=reporter.user, receiver=user, reason="name"),
        Flag.objects.create(user=user),
        Message.objects.create(user=user, email="other@example.com"),
        Message.objects.create(email=user.email.upper()),
    ]
    log = [LogEntry.objects.log_actions(reporter.user.pk, [row], CHANGE, single_object=True) for row in rows]
    return rows + log


@pytest.fixture
def cast(sign_up, staff, owner):
    """The moderator holds every permission, so only the rule stands in the way."""
    moderator = appoint(sign_up("moderator"), "Moderators")
    moderator.user.user_permissions.set(Permission.objects.all())
    colleague = appoint(sign_up("colleague"), "Event managers")
    root = Visitor(User.objects.create_superuser("root", "root@example.com"))
    return {"moderator": moderator, "colleague": colleague, "superuser": staff, "root": root, "player": owner}


@pytest.mark.parametrize(
    ("reader", "subject"),
    [("moderator", "moderator"), ("moderator", "colleague"), ("moderator", "superuser"), ("superuser", "superuser")],
)
def test_a_case_that_is_off_limits_cannot_be_found_opened_counted_or_acted_on(cast, outsider, reader, subject):
    reader, subject = cast[reader], cast[subject]
    rows = open_cases(subject, outsider)
    assert " open</a>" not in reader.get("/admin/").text
    for row in rows:
        model, before = type(row), list(type(row).objects.filter(pk=row.pk).values())
        for query in ({}, {"q": subject.user.username}, {"id": row.pk}):
            assert row not in listed(reader, model, **query)
        for view in ("change", "history", "delete"):
            url = admin_url(row, view, row.pk)
            assert {reader.get(url).status_code, reader.post(url, {"post": "yes"}).status_code} <= {302, 403}
        if actions := reader.get(admin_url(model)).context["action_form"]:
            for action, _ in actions.fields["action"].choices[1:]:
                act(reader, action, row, post="yes")
        assert list(model.objects.filter(pk=row.pk).values()) == before
    assert not LogEntry.objects.filter(user=reader.user)


@pytest.mark.parametrize(
    ("reader", "subject"), [("moderator", "player"), ("superuser", "moderator"), ("root", "superuser")]
)
def test_any_other_case_is_open_to_staff(cast, outsider, reader, subject):
    for row in open_cases(cast[subject], outsider):
        assert row in listed(cast[reader], type(row))
        assert cast[reader].get(admin_url(row, "change", row.pk)).status_code == 200
    assert "Messages: 2 open" in cast[reader].get("/admin/").text


def test_selecting_a_whole_list_leaves_out_ones_own_case(cast, outsider):
    own, other = (
        Report.objects.create(sender=outsider.user, receiver=cast[name].user) for name in ("moderator", "player")
    )
    act(cast["moderator"], "close", other, select_across=1)
    assert list(Report.objects.filter(closed=False)) == [own]


def test_every_link_from_a_case_leads_to_a_list_that_opens(cast):
    Race.objects.create(host=cast["player"].user, minutes=3).entrants.create(user=cast["player"].user)
    sprint(cast["player"])
    set_code(cast["player"])
    open_cases(cast["player"], reporter=cast["colleague"])
    moderator = cast["moderator"]
    assert f'?id={cast["colleague"].user.pk}"' not in moderator.get(admin_url(Report)).text
    pages = "".join(moderator.get(admin_url(model)).text for model in (User, Report, Flag))
    links = set(re.findall(r'href="(/admin/[^"]+\?[^"]+)"', pages))
    assert len(links) == 8
    for link in links:
        assert moderator.get(unescape(link)).context["cl"].result_count == 1
