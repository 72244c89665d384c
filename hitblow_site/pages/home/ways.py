"""The ways to play, as the home page and the menu list them. A new one is an entry here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from hitblow_site.pages.home import lines
from hitblow_site.pages.home.visit import Visit

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, eq=False)
class Way:
    name: "StrOrPromise"
    text: "StrOrPromise"
    """Says what it is, to someone for whom `line` has nothing."""
    art: str
    """The two pegs beside its name."""
    digits: bool = False
    """They are drawn as digit tiles."""
    view: str = ""
    """The name of the page that it leads to."""
    anchor: str = ""
    starts: str = ""
    """In place of a page, the mode of the game that one tap begins."""
    posts: bool = False
    """One tap posts to `view`, which begins it."""
    line: Callable[[Visit], str] = lambda visit: ""
    """Says something true of this visitor or of this moment, or nothing."""

    @property
    def url(self) -> str:
        return reverse(self.view) + self.anchor


ON_YOUR_OWN = [
    Way(_("Solo"), _("Four colors, in ten tries."), "14", starts="solo", line=lines.solo),
    Way(_("Daily puzzle"), _("One answer for everyone."), "35", view="daily", line=lines.daily),
    Way(_("Puzzles"), _("One answer fits. Find it."), "62", view="puzzles", line=lines.puzzles),
    Way(_("Your mistakes"), _("Try your weak guesses again."), "61", view="mistakes", line=lines.mistakes),
    Way(_("Sprint"), _("Three minutes against your best."), "32", view="sprint", posts=True, line=lines.sprint),
    Way(_("Against the CPU"), _("Take turns, from Easy upward."), "26", view="cpu", line=lines.cpu),
    Way(
        _("Secret duel"),
        _("Set a code, and crack theirs."),
        "58",
        digits=True,
        view="secret_duel",
        line=lines.secret_duel,
    ),
    Way(_("Digit practice"), _("1A2B, from 1 to 10 digits."), "02", digits=True, view="digits", line=lines.digits),
    Way(_("Arena"), _("Win digit games for points."), "97", digits=True, view="arena", line=lines.arena),
]
WITH_PEOPLE = [
    Way(_("Race"), _("A whole class against one clock."), "41", view="races", line=lines.race),
    Way(_("Random match"), _("A live duel, for a rating."), "12", view="play", line=lines.random_match),
    Way(_("Room match"), _("Send a friend the room ID."), "63", view="play", anchor="#rooms", line=lines.room),
    Way(_("Set a code"), _("Send a link. No account needed."), "53", view="codes", line=lines.codes),
    Way(_("Watch a match"), _("See how others play."), "54", view="play", anchor="#running", line=lines.watch),
]
GROUPS = [(_("On your own"), ON_YOUR_OWN), (_("With people"), WITH_PEOPLE)]
