"""The colors' names and a score of nothing, in the player's language."""

from django.utils.translation import gettext, gettext_lazy

COLOR_NAMES = {
    "1": gettext_lazy("red"),
    "2": gettext_lazy("blue"),
    "3": gettext_lazy("green"),
    "4": gettext_lazy("yellow"),
    "5": gettext_lazy("purple"),
    "6": gettext_lazy("orange"),
}


def out_word(hits: int, blows: int) -> str:
    """The language's word for a score of nothing, if this is one and it has one."""
    # Translators: a word for no hits and no blows, shown in place of both counts. If there is none, keep "0A0B".
    word = gettext("0A0B")
    return "" if hits + blows or word == "0A0B" else word
