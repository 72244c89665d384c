"""The colors' names, in the player's language."""

from django.utils.translation import gettext_lazy

COLOR_NAMES = {
    "1": gettext_lazy("red"),
    "2": gettext_lazy("blue"),
    "3": gettext_lazy("green"),
    "4": gettext_lazy("yellow"),
    "5": gettext_lazy("purple"),
    "6": gettext_lazy("orange"),
}
