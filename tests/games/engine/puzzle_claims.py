"""What each reason's sentence claims, written out plainly over a table of codes, without the engine's sets."""

from collections import Counter
from functools import reduce
from operator import and_
from types import SimpleNamespace

import numpy as np


def scores(codes, guess):
    """The hits and the total that each of `codes`, an array of digits, gives a guess."""
    guess = [int(symbol) for symbol in guess]
    total = sum(np.minimum((codes == symbol).sum(1), count) for symbol, count in Counter(guess).items())
    return (codes == guess).sum(1), total


def among(codes, symbols):
    """As np.isin, which is slow on arrays this small."""
    wanted = np.zeros(10, bool)
    wanted[symbols] = True
    return wanted[codes]


def claims(reason, clues, codes, scored, options, repeats):
    """Whether the sentence's premise is true, and which of `codes`, all that the notes allow, its conclusion keeps.

    `scored` holds the hits and the totals that those codes give each row.
    """
    length, everywhere = len(options), range(len(options))
    places, elsewhere = list(reason.places), [at for at in everywhere if at not in reason.places]
    present, absent, aside = ({int(each) for each in text} for text in (reason.present, reason.absent, reason.aside))
    placed = {at: min(symbols) for at, symbols in enumerate(options) if len(symbols) == 1}
    possible = set().union(*options) - aside
    assert aside in (set(), set(placed.values()))

    def row(index):
        text, (hits, blows) = clues[index]
        code = [int(symbol) for symbol in text]
        can_hit = [at for at in everywhere if code[at] in options[at]]
        got_hits, got_total = scored[index]
        fits = (got_hits == hits) & (got_total == hits + blows)
        total = hits + blows - len(aside & set(code))
        symbols = possible & set(code)
        facts = {"code": code, "hits": hits, "blows": blows, "total": total, "symbols": symbols, "can_hit": can_hit}
        return SimpleNamespace(**facts, fits=fits, got_hits=got_hits, got_total=got_total)

    *given, b = rows = [row(index) for index in reason.rows]
    a, neither = rows[0], possible - set(rows[0].code + b.code)
    apart = [at for at in everywhere if a.code[at] != b.code[at]]
    fit_given = reduce(and_, (each.fits for each in given), np.ones(len(codes), bool))
    hit, in_row = codes == a.code, among(codes, a.code)

    def only(has=(), lacks=()):
        return reduce(and_, ((codes == each).any(1) for each in has), ~among(codes, list(lacks)).any(1))

    def unmoved(symbols):
        return ~(among(codes, list(symbols)) & ~hit).any(1)

    def listed(which):
        return tuple(sorted("".join(map(str, code)) for code in codes[which]))

    match reason.name:
        case "no_score":
            return a.total == 0, only(lacks=a.code)
        case "full_score":
            return a.total == length, in_row.all(1)
        case "no_hits":
            return a.hits == 0, ~hit.any(1)
        case "no_blows":
            return a.blows == 0, unmoved(a.code)
        case "miss_is_no_blow":
            misses = {a.code[at] for at in everywhere if at not in a.can_hit}
            return a.blows == 0 and set() < absent <= misses, unmoved(absent)
        case "hits_needed":
            return places == a.can_hit and len(places) == a.hits, hit[:, places].all(1)
        case "hits_found":
            return hit[:, places].all() and len(places) == a.hits, ~hit[:, elsewhere].any(1)
        case "one_miss":
            moved = among(codes, [a.code[at] for at in places]) & ~hit
            return places == a.can_hit and len(places) == a.hits + 1, ~moved[:, places].any(1)
        case "score_found":
            earned = (Counter(placed.values()) & Counter(a.code)).total()
            open_places = [at for at in everywhere if at not in placed]
            return placed and earned == a.total, ~among(codes[:, open_places], list(absent)).any(1)
        case "places_needed":
            return len(places) == a.total and not in_row[:, elsewhere].any(), in_row[:, places].all(1)
        case "places_found":
            return len(places) == a.total and in_row[:, places].all(), ~in_row[:, elsewhere].any(1)
        case "symbols_needed":
            return present == a.symbols and len(present) == a.total, only(present)
        case "others_needed":
            return present == neither and len(present) == length - a.total, only(present)
        case "blows_found":
            earning = {symbol for at, symbol in placed.items() if symbol in a.code and a.code[at] != symbol}
            return present == earning and len(present) == a.blows > 0, unmoved(set(a.code) - present)
        case "blows_needed":
            blow = in_row & ~hit
            return len(places) == a.blows and not blow[:, elsewhere].any(), blow[:, places].all(1)
        case "one_place_apart":
            return places == apart and len(apart) == 1 and a.hits == b.hits, ~(hit | (codes == b.code))[:, apart].any(1)
        case "extra_hits" | "same_hits":
            leads = places == [at for at in apart if at in a.can_hit] and len(places) == a.hits - b.hits
            kept = hit[:, places].all(1) & ~(codes == b.code)[:, apart].any(1)
            return leads and bool(places) == (reason.name == "extra_hits"), kept
        case "hits_fill":
            room = sum(2 if at in a.can_hit and at not in apart else 1 for at in places)
            fills = set(places) == {*a.can_hit, *b.can_hit} and room == a.hits + b.hits
            return fills, (hit | (codes == b.code))[:, places].all(1)
        case "use_up":
            return not a.symbols & b.symbols and a.total + b.total == length - len(aside), only(lacks=neither)
        case "use_up_sharing":
            twice = sum(min(a.code.count(each), b.code.count(each)) for each in present)
            shares = present == a.symbols & b.symbols and a.total + b.total - twice == length - len(aside)
            return shares and twice > 0, only(present, neither)
        case "extra_symbols":
            leads = present == a.symbols - b.symbols and len(present) == a.total - b.total > 0
            return leads, only(present, b.symbols - a.symbols)
        case "same_symbols":
            return a.total == b.total and a.symbols <= b.symbols and bool(absent), only(lacks=absent)
        case "too_few":
            short = not repeats and a.total + b.total + len(neither) == length - len(aside)
            return short, only(neither, a.symbols & b.symbols)
        case "few_codes":
            return reason.codes == listed(a.fits), a.fits
        case "few_codes_checked":
            return reason.codes == listed(fit_given), fit_given & b.fits
        case "hits_under":
            return True, fit_given & (b.got_hits >= b.hits)
        case "hits_over":
            return True, fit_given & (b.got_hits <= b.hits)
        case "total_under":
            return True, fit_given & (b.got_total >= b.total)
        case "total_over":
            return True, fit_given & (b.got_total <= b.total)
        case "no_fit":
            return True, fit_given & b.fits
    raise AssertionError(f"Nothing checks the reason {reason.name}.")
