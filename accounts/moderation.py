"""What staff can do to a player. Each returns a line for the staff log, or "" if there was nothing to do."""

import secrets

from accounts import names
from accounts.models import User


def suspend(user: User) -> str:
    """The ticker closes their sockets, and the leaderboards skip them."""
    return "Suspended." if _set(user, is_active=False) else ""


def restore(user: User) -> str:
    return "Restored." if _set(user, is_active=True) else ""


def hide(user: User) -> str:
    return "Hidden from the leaderboards." if _set(user, hidden_from_boards=True) else ""


def unhide(user: User) -> str:
    return "Put back on the leaderboards." if _set(user, hidden_from_boards=False) else ""


def confirm_address(user: User) -> str:
    """For a player whom the confirmation mail does not reach."""
    user.confirm_address()
    return "Confirmed the e-mail address."


def force_rename(user: User) -> str:
    """The name goes at once. The player is asked for a new one, and can never take the old one back."""
    old = user.username
    user.barred_name_keys = "\n".join([*user.barred_name_keys.splitlines(), names.key_of(old)])
    user.username, user.must_rename = f"player-{secrets.randbelow(10**9):09}", True
    user.save(update_fields=["username", "barred_name_keys", "must_rename"])
    return f"Forced a rename from “{old}”."


def _set(user: User, **values: bool) -> bool:
    return bool(User.objects.filter(pk=user.pk).exclude(**values).update(**values))
