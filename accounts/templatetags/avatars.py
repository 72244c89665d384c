"""Avatars for pages that the server draws. static/js/lib/avatar.js makes the same markup."""

from functools import cache
from typing import Protocol

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from accounts import avatars

register = template.Library()


class Person(Protocol):
    @property
    def avatar(self) -> str: ...


@register.simple_tag
def avatar(who: Person | int | str | None) -> SafeString:
    """Draws the avatar of a user, a seat, a user's id or an avatar's code. None is a deleted player."""
    if isinstance(who, int):
        return _markup(avatars.of_user(who))
    return _markup(who if isinstance(who, str) else who.avatar if who else avatars.NOBODY)


@cache
def _markup(code: str) -> SafeString:
    pegs = format_html_join("", '<i data-symbol="{}"></i>', ((peg.strip(),) for peg in code.ljust(4)))
    return format_html('<span class="avatar colors" aria-hidden="true">{}</span>', pegs)
