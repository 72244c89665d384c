"""The sections of a record, in the page's order. To add one, write its reader and its template, and list it here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games import bests, formats, kinds
from games.bests import Best
from games.daily.history import History
from games.practice.ladder import Ladder, ladders_of
from hitblow_site.pages.profile import arena, history, matches, puzzles, skill, trophies
from hitblow_site.pages.profile.subject import Subject

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Section(NamedTuple):
    name: str
    """Names its template, its anchor, and the variable in which the template finds what was read."""
    heading: "StrOrPromise"
    read: Callable[[Subject], object]
    """Gives something false while there is nothing to show."""
    promise: "StrOrPromise" = ""
    """Tells the player, until then, what will appear."""
    view: str = ""
    """The name of the page where they can earn it."""
    far_off: bool = False
    """A newcomer is unlikely to earn it soon, so it is promised last."""

    @property
    def template(self) -> str:
        return f"pages/profile/{self.name}.html"


def _ladders(subject: Subject) -> list[tuple[formats.Format, Ladder]]:
    ladders = ladders_of(subject.player)
    return [(each, ladders[each.variant]) for each in formats.usual() if ladders[each.variant].played]


def _bests(subject: Subject) -> list[tuple["StrOrPromise", Best]]:
    found = bests.of(subject.player)
    return [(label, found[kind]) for kind, label in kinds.labels().items() if kind in found] if found else []


def _dailies(subject: Subject) -> History | None:
    return subject.dailies if subject.dailies.finished else None


SECTIONS = [
    Section(
        "trophies",
        _("Trophies"),
        trophies.read,
        _("Finish among the first three of a tournament."),
        "races",
        far_off=True,
    ),
    Section("skill", _("Skill"), skill.read, _("How good your guesses are, game by game. Play without hints.")),
    Section("bests", _("Personal bests"), _bests, _("Your fewest guesses in each kind of game."), "digits"),
    Section("ladder", _("CPU ladder"), _ladders, _("Beat each level in turn, starting with Easy."), "cpu"),
    Section("dailies", _("Daily puzzle"), _dailies, _("Your streak, and how many guesses each day took."), "daily"),
    Section("puzzles", _("Puzzles"), puzzles.read, _("How many puzzles you have solved."), "puzzles"),
    Section("matches", _("Matches"), matches.read, _("Your rating, and your record against people."), "play"),
    Section("arena", _("Arena bests"), arena.read, _("Your best and your recent mean at each level."), "arena"),
    Section("games", _("Games"), history.read),
]
