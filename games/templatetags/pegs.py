"""Pegs and pins for pages that the server draws. static/js/board/pieces.js makes the same markup."""

from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import engine
from games.models import Seat
from games.wording import COLOR_NAMES

register = template.Library()


@register.simple_tag
def pegs(code: str, colors: bool = True) -> SafeString:
    """A space in `code` is an empty hole."""
    symbols = code.replace(" ", "")
    spoken = ", ".join(f"{COLOR_NAMES[symbol]} {symbol}" for symbol in symbols) if colors else " ".join(symbols)
    pieces = format_html_join("", '<i class="peg" data-symbol="{0}">{0}</i>', ((each.strip(),) for each in code))
    kind = "colors" if colors else "digits"
    markup = '<span class="pegs {}" role="img" translate="no" aria-label="{}">{}</span>'
    return format_html(markup, kind, spoken, pieces)


@register.inclusion_tag("games/parts/score.html")
def scored(answer: str, guess: str, colors: bool = True) -> dict[str, Any]:
    """The pins that the engine gives `guess`, so that no example can be wrong."""
    return pins(*engine.score(answer, guess), len(guess), colors)


@register.inclusion_tag("games/parts/score.html")
def pins(hits: int, blows: int, length: int, colors: bool = True) -> dict[str, Any]:
    return {
        "colors": colors,
        "hits": hits,
        "blows": blows,
        "pins": (["hit"] * hits + ["blow"] * blows + ["miss"] * length)[:length],
        "hit_words": ngettext("%(count)s hit", "%(count)s hits", hits) % {"count": hits},
        "blow_words": ngettext("%(count)s blow", "%(count)s blows", blows) % {"count": blows},
    }


@register.filter
def split(codes: str) -> list[str]:
    return codes.split()


@register.filter
def color_name(symbol: str) -> str:
    return str(COLOR_NAMES[symbol])


@register.filter
def seat_name(seat: Seat) -> str:
    if seat.cpu_level:
        return _("CPU")
    return seat.name or (_("Guest") if seat.guest else _("Deleted player"))
