"""One spelling for a name or an address, however a keyboard, an input method or a paste has written it."""

import re
import unicodedata

LONGEST = 320
"""Longer than any name or address. Longer text is not normalised, which can take quadratic time."""

# Invisible, though Unicode does not class them as format characters: joiners, fillers and variation selectors.
BLANKS = re.compile("[\u034f\u115f\u1160\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# What the hyphen key gives under an input method or smart punctuation.
DASHES = re.compile("[\u2010-\u2015\u2212ー]")


def plain(typed: str) -> str:
    """Gives full-width characters their usual form, and drops invisible marks and surrounding spaces.

    Text that is too long comes back cut, and still too long to be taken for anything.
    """
    if len(typed) > LONGEST:
        return typed[: LONGEST + 1]
    folded = unicodedata.normalize("NFKC", typed).replace("。", ".")
    visible = "".join(character for character in folded if unicodedata.category(character) != "Cf")
    return unicodedata.normalize("NFC", BLANKS.sub("", visible)).strip()


def address(typed: str) -> str:
    """As `plain`, in lower case. "ー" is a hyphen among Latin letters, and a letter in a Japanese domain."""
    spelled = plain(typed).lower()
    hyphenated = DASHES.sub("-", spelled)
    return hyphenated if hyphenated.isascii() else spelled
