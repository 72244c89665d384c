"""Pegs and pins for pages that the server draws. static/js/board/pieces.js makes the same markup."""

from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import engine
from games.models import Seat
from games.wording import COLOR_NAMES, out_word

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
        "parts": _score_parts(hits, blows, colors),
        "pins": (["hit"] * hits + ["blow"] * blows + ["miss"] * length)[:length],
    }


@register.filter
def score_words(score: engine.Score, colors: bool) -> str:
    """A score as a screen reader hears it."""
    if colors:
        return " ".join(text for _count, text in _score_parts(*score, colors))
    return out_word(*score) or _("%(hits)sA%(blows)sB") % score._asdict()


def _score_parts(hits: int, blows: int, colors: bool) -> list[tuple[int, str]]:
    """Each count with its text."""
    if out := out_word(hits, blows):
        return [(0, out)]
    if colors:
        first = ngettext("%(count)s hit", "%(count)s hits", hits)
        second = ngettext("%(count)s blow", "%(count)s blows", blows)
    else:
        first, second = _("%(count)sA"), _("%(count)sB")
    return [(hits, first % {"count": hits}), (blows, second % {"count": blows})]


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
