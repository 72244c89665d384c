"""Finds whom sockets belong to. A socket outlives that check, so its login is checked again whenever it acts."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import Exists, Value
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.players import GUEST, Player
from hitblow_site.base.db.compiled import Compiled, Param
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.web.refusals import Refusal, SignInRequired


class Login(NamedTuple):
    session_key: str
    user_id: int
    password_hash: str


class Visitor(NamedTuple):
    """Whom a session belongs to."""

    player: Player = Player()
    login: Login | None = None
    language: str = ""


_LASTING = Session.objects.filter(expire_date__gt=Param("now"))
_SESSIONS = _LASTING.filter(pk__in=JsonIds.param("keys", str))
_SESSION_DATA = Compiled(_SESSIONS.values_list("pk", "session_data"))
_ACTIVE = User.objects.filter(pk__in=JsonIds.param("ids", int), is_active=True)
_USERS = Compiled(_ACTIVE.values_list("pk", "password", "language"))
_STILL_GOOD = Compiled(_ACTIVE.values_list("pk", "password").union(_SESSIONS.values_list(Value(0), "pk"), all=True))
"""Accounts as (id, password hash), and sessions as (0, key)."""
_IS_CURRENT = Compiled(
    User.objects.filter(
        Exists(_LASTING.filter(pk=Param("session_key"))),
        pk=Param("user_id"),
        password=Param("password_hash"),
        is_active=True,
    ).values_list("pk")
)


def identify(session_keys: list[str]) -> list[Visitor]:
    """Makes the checks of django.contrib.auth.get_user for many sessions, in two queries."""
    rows = _SESSION_DATA.rows(now=timezone.now(), keys=session_keys)
    sessions = {key: SessionStore().decode(data) for key, data in rows}
    ids = [int(session[auth.SESSION_KEY]) for session in sessions.values() if auth.SESSION_KEY in session]
    users = {
        str(pk): User(pk=pk, password=password, language=language) for pk, password, language in _USERS.rows(ids=ids)
    }
    visitors = {}
    for key, session in sessions.items():
        user = users.get(session.get(auth.SESSION_KEY, ""))
        if user and constant_time_compare(session.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash()):
            visitors[key] = Visitor(Player(user.pk), Login(key, user.pk, user.password), user.language)
        else:
            visitors[key] = Visitor(Player(guest=session.get(GUEST, "")))
    return [visitors.get(key, Visitor()) for key in session_keys]


def ended(logins: Collection[Login]) -> set[Login]:
    """Those that a logout, an expiry, a suspension, a deletion or a new password has ended."""
    now = timezone.now()
    if len(logins) <= 1:  # a lone guess, for which one plain query is cheaper than one over lists
        return {login for login in logins if not _IS_CURRENT.rows(now=now, **login._asdict())}
    keys, ids = [login.session_key for login in logins], [login.user_id for login in logins]
    good = {tuple(row) for row in _STILL_GOOD.rows(now=now, keys=keys, ids=ids)}
    return {login for login in logins if not {(0, login.session_key), (login.user_id, login.password_hash)} <= good}


def signed_out() -> Refusal:
    return SignInRequired(_("You have been signed out. Sign in again to go on."))
