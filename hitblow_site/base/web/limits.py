"""Rate limits. settings.RATE_LIMITS names them; each counts in a window that opens with its first use."""

import hashlib
import ipaddress
import math
import time

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.http import HttpRequest
from django.utils.translation import ngettext

from hitblow_site.base.web.refusals import RateLimited


def spend(name: str, who: object, cache: str = "default") -> None:
    """Counts one use by `who`, and refuses if that is one too many."""
    if not settings.RATE_LIMITS_ON:
        return
    allowed, seconds = settings.RATE_LIMITS[name]
    store, key = caches[cache], _key(name, who)
    if store.add(key, 0, seconds):
        store.set(f"{key}:ends", time.time() + seconds, seconds)
    try:
        used = store.incr(key)
    except ValueError:  # the window ended, or Redis went away, between the two calls
        return
    if used == 1:
        store.touch(key, seconds)  # Redis revives a key that expires in mid-incr, and with no expiry
    if used > allowed:
        raise too_fast(_seconds_left(store, key, seconds))


def spend_request(request: HttpRequest) -> None:
    """Counts an HTTP request, or the opening of a socket, in this process alone."""
    # The player's own limit comes first, so that one flood does not use up a whole classroom's.
    if login := request.COOKIES.get(settings.SESSION_COOKIE_NAME):
        spend("requests_by_player", login, cache="process")
    spend("requests_by_address", address_of(request), cache="process")


def require_unspent(name: str, who: object) -> None:
    """Refuses if `who` has no use left, without counting one."""
    allowed, seconds = settings.RATE_LIMITS[name]
    store, key = caches["default"], _key(name, who)
    if settings.RATE_LIMITS_ON and store.get(key, 0) >= allowed:
        raise too_fast(_seconds_left(store, key, seconds))


def too_fast(seconds: int) -> RateLimited:
    """Says how long to wait, rounded up, in a unit that a person would use."""
    if seconds < 60:
        count = seconds
        message = ngettext(
            "Too fast. Try again in %(count)d second.", "Too fast. Try again in %(count)d seconds.", count
        )
    elif seconds <= 90 * 60:
        count = math.ceil(seconds / 60)
        message = ngettext(
            "That is too many for now. Try again in %(count)d minute.",
            "That is too many for now. Try again in %(count)d minutes.",
            count,
        )
    else:
        count = math.ceil(seconds / 3600)
        message = ngettext(
            "That is too many for now. Try again in %(count)d hour.",
            "That is too many for now. Try again in %(count)d hours.",
            count,
        )
    return RateLimited(message % {"count": count}, retry_after=seconds)


def address_of(request: HttpRequest) -> str:
    """The client's address or, for IPv6, its /64, since one subscriber has all of that."""
    address: str = request.META.get("REMOTE_ADDR", "")
    if ":" not in address:
        return address
    parsed = ipaddress.IPv6Address(address)
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def _seconds_left(store: BaseCache, key: str, window: int) -> int:
    now = time.time()
    ends: float = store.get(f"{key}:ends", now + window)
    return min(window, max(1, math.ceil(ends - now)))


def _key(name: str, who: object) -> str:
    return f"limit:{name}:{hashlib.sha256(ascii(who).encode()).hexdigest()[:24]}"
