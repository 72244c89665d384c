"""Puts a step into the player's language."""

import re
from collections.abc import Iterable
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.engine import COLORS, Rules, score
from games.engine.puzzles import Cell, Puzzle, Reason, Step
from games.training.puzzles import sentences
from games.wording import COLOR_NAMES, out_word

STRAY_SPACE = re.compile(r"(?<=[。）]) |(?<=[一-鿿]) (?=[一-鿿])")
"""Japanese and Chinese put none between sentences. Chinese puts one around a digit, but not around a color's name."""


def why(puzzle: Puzzle, step: Step) -> str:
    """The reason, its example if it has one, and then the places that it settles."""
    reason, rules = step.reason, puzzle.rules
    if reason.name in sentences.FAULTS:
        sentence = sentences.TRIAL if len(reason.rows) == 1 else sentences.TRIAL_GIVEN
    else:
        sentence = sentences.REASONS[reason.name]
    aside = reason.aside and _("Leave aside what is placed: %(symbols)s.") % {"symbols": _names(rules, reason.aside)}
    parts = [aside, str(sentence) % _values(puzzle, reason), _example(puzzle, step), _settled(rules, step)]
    return STRAY_SPACE.sub("", " ".join(filter(None, parts)))


def ruled_out(rules: Rules, step: Step) -> str:
    """The cells in words, for those who do not see the grid."""
    places = (
        _("%(symbols)s in place %(number)s")
        % {"symbols": _names(rules, (symbol for _place, symbol in cells)), "number": place + 1}
        for place, cells in groupby(step.ruled_out, key=lambda cell: cell[0])
    )
    return _("Ruled out: %(cells)s.") % {"cells": pgettext("between lists", "; ").join(places)}


def _example(puzzle: Puzzle, step: Step) -> str:
    if not step.example:
        return ""
    row = step.reason.rows[-1]
    hits, blows = score(step.example, puzzle.clues[row][0])
    in_words = _("%(hits)s and %(blows)s") % {"hits": _hits(hits), "blows": _blows(blows)}
    in_letters = _("%(hits)sA%(blows)sB") % {"hits": hits, "blows": blows}
    return _("(Try %(cell)s, as in %(code)s: row %(row)s would score %(score)s.)") % {
        "cell": _cell(puzzle.rules, step.ruled_out[0]),
        "code": step.example,
        "row": row + 1,
        "score": out_word(hits, blows) or (in_words if puzzle.rules.symbols == COLORS else in_letters),
    }


def _settled(rules: Rules, step: Step) -> str:
    if step.answer:
        return _("That leaves only %(code)s.") % {"code": step.answer}
    if not step.placed:
        return ""
    cells = _listed(_cell(rules, cell) for cell in step.placed)
    taken = {symbol for _place, symbol in step.placed}
    if not rules.repeats and any(symbol in taken for _place, symbol in step.ruled_out):
        return _("That puts %(cells)s, and so nowhere else.") % {"cells": cells}
    return _("That puts %(cells)s.") % {"cells": cells}


def _values(puzzle: Puzzle, reason: Reason) -> dict[str, object]:
    """All that any sentence may mention."""
    rules, first, last = puzzle.rules, puzzle.clues[reason.rows[0]], puzzle.clues[reason.rows[-1]]
    (hits, blows), (last_code, last_score) = first[1], last
    total, last_total = (sum(given) - len(set(code) & set(reason.aside)) for code, given in (first, last))
    places = ngettext("place %(numbers)s", "places %(numbers)s", len(reason.places))
    return {
        "things": pgettext("in a puzzle’s step", "colors")
        if rules.symbols == COLORS
        else pgettext("in a puzzle’s step", "digits"),
        "length": rules.length - len(reason.aside),
        "row": reason.rows[0] + 1,
        "last": reason.rows[-1] + 1,
        "rows": _rows(reason.rows),
        "given": _rows(reason.rows[:-1]),
        "hits": _hits(hits),
        "extra_hits": _hits(abs(hits - last_score[0])),
        "blows": _blows(blows),
        "total": total,
        "sum": total + last_total,
        "lead": total - last_total,
        "places": places % {"numbers": _listed(place + 1 for place in reason.places)},
        "present": _names(rules, reason.present),
        "absent": _names(rules, reason.absent),
        "codes": _listed(reason.codes),
        "fitting": _listed(code for code in reason.codes if score(code, last_code) == last_score),
        "fault": sentences.FAULTS.get(reason.name),
    }


def _hits(count: int) -> str:
    return ngettext("%(count)s hit", "%(count)s hits", count) % {"count": count}


def _blows(count: int) -> str:
    return ngettext("%(count)s blow", "%(count)s blows", count) % {"count": count}


def _cell(rules: Rules, cell: Cell) -> str:
    return _("%(symbols)s in place %(number)s") % {"symbols": _names(rules, cell[1]), "number": cell[0] + 1}


def _rows(rows: tuple[int, ...]) -> str:
    return ngettext("row %(numbers)s", "rows %(numbers)s", len(rows)) % {"numbers": _listed(row + 1 for row in rows)}


def _names(rules: Rules, symbols: Iterable[str]) -> str:
    return _listed(COLOR_NAMES[symbol] if rules.symbols == COLORS else symbol for symbol in symbols)


def _listed(items: Iterable[object]) -> str:
    return pgettext("between items", ", ").join(map(str, items))
