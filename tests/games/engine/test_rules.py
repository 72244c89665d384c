from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import CLASSIC, REPEATS, IllegalMove, digits
from tests.games.engine.strategies import any_rules

BETWEEN_DIGITS = [*"-‐‑‒–—―−－﹣ーｰ─━〜～~.．。｡・･·‧/／:：;；_＿|｜､，", " - ", ", "]


@pytest.mark.parametrize(
    "typed",
    [
        "0258",
        "０２５８",
        "0 2 5 8",
        " 0258\r\n",
        "０　２　５　８",
        "\ufeff02\u200b58",
        "0,2,5,8",
        "0、2、5、8",
        "٠٢٥٨",
    ],
)
def test_reads_a_code_however_it_is_typed(typed):
    assert digits(4).parse(typed) == "0258"


@pytest.mark.parametrize("separator", BETWEEN_DIGITS)
def test_reads_a_code_with_any_dash_or_separator(separator):
    assert CLASSIC.parse(separator.join("1234")) == CLASSIC.parse(separator.join("１２３４")) == "1234"


@pytest.mark.parametrize(
    ("rules", "typed", "code", "culprit"),
    [
        (digits(4), "258", "wrong_length", "258"),
        (CLASSIC, "", "wrong_length", ""),
        (CLASSIC, "1-2-3", "wrong_length", "123"),
        pytest.param(CLASSIC, "１-" * 500, "wrong_length", "１-" * 500, id="too long to be read"),
        (CLASSIC, "12?4", "unknown_symbol", "?"),
        (CLASSIC, "1237", "unknown_symbol", "7"),
        (CLASSIC, "12a4", "unknown_symbol", "a"),
        (CLASSIC, "1²34", "unknown_symbol", "²"),
        (CLASSIC, "12\x004", "unknown_symbol", "\x00"),
        (CLASSIC, "2113", "repeated_symbol", "1"),
    ],
)
def test_names_what_is_wrong(rules, typed, code, culprit):
    with pytest.raises(IllegalMove) as refusal:
        rules.parse(typed)
    assert (refusal.value.code, refusal.value.culprit) == (code, culprit)


def test_repeats_are_a_rule():
    assert REPEATS.parse("1111") == "1111"


@given(any_rules, st.text(max_size=12) | st.text("0123456７８９ ", max_size=6))
def test_any_text_is_a_valid_code_or_an_illegal_move(rules, typed):
    try:
        code = rules.parse(typed)
    except IllegalMove:
        return
    assert len(code) == rules.length
    assert set(code) <= set(rules.symbols)
    assert rules.repeats or len(set(code)) == len(code)


@pytest.mark.parametrize(("rules", "size"), [(CLASSIC, 360), (REPEATS, 1296), (digits(1), 10), (digits(2), 90)])
def test_every_code_and_no_other_can_be_drawn(rules, size):
    random = Random(1)
    drawn = {rules.draw(random) for _ in range(size * 15)}
    assert len(drawn) == rules.size == size
    assert all(rules.parse(code) == code for code in drawn)


@pytest.mark.parametrize("level", [0, 11, 4.5, 4.0, "4", True])
def test_there_are_ten_levels(level):
    with pytest.raises(ValueError, match="1 to 10"):
        digits(level)
