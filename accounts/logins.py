"""A socket outlives the check that let it in, so its login is checked again against the database."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db.models import Exists
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from hitblow_site.base.db.compiled import Compiled, Param
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.web.refusals import Refusal, SignInRequired


class Login(NamedTuple):
    session_key: str
    user_id: int
    password_hash: str


def ended(logins: Collection[Login]) -> set[Login]:
    """Those that a logout, an expiry, a suspension, a deletion or a new password has ended."""
    sessions = Session.objects.filter(pk__in=JsonIds(login.session_key for login in logins))
    keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    users = User.objects.filter(pk__in=JsonIds(login.user_id for login in logins), is_active=True)
    hashes = dict(users.values_list("pk", "password"))
    return {
        login for login in logins if login.session_key not in keys or hashes.get(login.user_id) != login.password_hash
    }


_IS_CURRENT = Compiled(
    User.objects.filter(
        Exists(Session.objects.filter(pk=Param("session_key"), expire_date__gt=Param("now"))),
        pk=Param("user_id"),
        password=Param("password_hash"),
        is_active=True,
    ).values_list("pk")
)


def require_current(login: Login) -> None:
    """The test of `ended` for one login, in one query, since every guess makes it."""
    if not _IS_CURRENT.rows(now=timezone.now(), **login._asdict()):
        raise signed_out()


def signed_out() -> Refusal:
    return SignInRequired(_("You have been signed out. Sign in again to go on."))
