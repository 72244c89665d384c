"""What a broken client might send: JSON that is nearly right, and things that are not JSON at all."""

import json

from hypothesis import strategies as st

NASTY_TEXT = ["", "\x00", "\ud800", "12\udfff4", "１２３４", "١٢٣٤", "1²34", "9" * 5000, "%s", "../", "\u202e", "💥"]
NASTY_NUMBERS = [-1, 2**15, 2**31, 2**63, 10**400, -(10**400), 1.5, float("inf"), float("nan")]
MALFORMED = [
    "",
    "{",
    "null",
    "[]",
    "[" * 4000,
    '{"a":' * 600 + "1" + "}" * 600,
    '{"turn": 1e999999}',
    '{"level": ' + "9" * 4400 + "}",
    "\x00",
    "\ufeff{}",
]
PLAUSIBLE = {
    "type": ["guess", "seek", "cancel", "rematch", "phrase", "connect", "_"],
    "mode": ["solo", "cpu", "daily"],
    "day": ["2026-01-01", "2025-12-31", "9999-12-31"],
    "code": ["1234", "6543", "1111", "123"],
    "turn": [0, 1, 2],
    "level": [1, 10, "easy"],
    "digits": [1, 10],
    "repeats": [True, False],
    "replace": [True],
    "first": ["cpu"],
    "turn_seconds": [60, 300],
    "invite": ["friend", "outsider"],
    "phrase": ["hello"],
    "wanted": [True, False],
}

text = st.sampled_from(NASTY_TEXT) | st.text(st.characters(exclude_categories=()), max_size=12)
scalars = text | st.sampled_from(NASTY_NUMBERS) | st.integers() | st.booleans() | st.none()
values = scalars | st.lists(scalars, max_size=2) | st.dictionaries(text, scalars, max_size=2)

plausible = st.fixed_dictionaries({name: st.sampled_from(choices) for name, choices in PLAUSIBLE.items()})
damage = st.dictionaries(st.sampled_from(list(PLAUSIBLE)), values, max_size=5)
messages = st.builds(lambda sound, broken: json.dumps(sound | broken), plausible, damage)


def each_field_broken(**sound):
    """Every nasty value in each field in turn, which chance alone might miss."""
    for name in sound:
        for value in (*NASTY_TEXT, *NASTY_NUMBERS, None, True, [], {}):
            yield json.dumps(sound | {name: value})
