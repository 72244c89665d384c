"""An avatar is four colored pegs, written as a code such as "1352". It is made from an id, so nothing is stored."""

import hashlib
from itertools import product

CPU = "2222"
"""No person's avatar is of one color."""
NOBODY = ""
"""A deleted player's, drawn as four empty holes."""

CODES = ["".join(pegs) for pegs in product("123456", repeat=4) if len(set(pegs)) >= 3]
STRIDE = 217
"""Reaches every code in turn, and makes ids that are up to three apart differ in at least three pegs."""


def of_user(user_id: int) -> str:
    return CODES[user_id * STRIDE % len(CODES)]


def of_seed(seed: str) -> str:
    """Makes an avatar from any text, such as a guest's token. Ten bits of a hash do not give the text away."""
    return CODES[int.from_bytes(hashlib.sha256(seed.encode()).digest()) % len(CODES)]
