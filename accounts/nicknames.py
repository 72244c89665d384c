"""The name that a guest goes by among other players, in one race or on one code.

It follows the rules for names and is no account's. An account may take it later, so whatever shows a nickname also
says that it is a guest's. Each place keeps its own nicknames, and makes their `key` unique with a constraint.
"""

from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import names, spelling
from accounts.models import User
from hitblow_site.base.web.refusals import Refusal

LAST = "nickname"
"""The session entry that holds the nickname last used."""

KEY_LENGTH = 300
"""Room for any key, in a column that holds one."""

NO_GUEST = {"guest": "", "nickname": "", "nickname_key": ""}
"""The update that takes a guest, and their nickname, out of a row."""


class Nickname(NamedTuple):
    name: str
    key: str
    """The same for nicknames that look alike."""


class NicknameRequired(Refusal):
    code, status = "nickname_required", 400

    def __init__(self) -> None:
        super().__init__(_("Choose a nickname first."))


class InvalidNickname(Refusal):
    code, status = "invalid_nickname", 400


class NicknameTaken(Refusal):
    code, status = "nickname_taken", 409

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("Someone here has that nickname, or one that looks like it. Choose another."))


def clean(typed: str, guest: str = "") -> Nickname:
    """Gives the nickname as it will be stored, or refuses it with the reason.

    `guest` is the token of the guest who asks. They may use the name of a sign-up that they have yet to confirm.
    """
    spelled = spelling.plain(typed)
    if not spelled:
        raise NicknameRequired
    try:
        name = names.clean(spelled)
    except ValidationError as error:
        raise InvalidNickname(error.messages[0]) from None
    key = names.key_of(name)
    accounts = User.objects.exclude(signed_up_as_guest=guest) if guest else User.objects.all()
    if accounts.filter(name_key=key).exists():
        raise NicknameTaken(_("An account has that name, or one that looks like it. Choose another, or sign in."))
    if _is_barred(key):
        raise InvalidNickname(_("Staff do not allow that name."))
    return Nickname(name, key)


def remember(request: HttpRequest, name: str) -> None:
    """Keeps the nickname for the next form that asks this browser for one."""
    request.session[LAST] = name


def last(request: HttpRequest) -> str:
    return str(request.session.get(LAST, ""))


def _is_barred(key: str) -> bool:
    """Whether staff have taken this name from any account."""
    lists = User.objects.filter(barred_name_keys__contains=key).values_list("barred_name_keys", flat=True)
    return any(key in keys.splitlines() for keys in lists)
