"""The duels on offer: each variant with each kind of code that it takes, and how the site names and shows them."""

from typing import TYPE_CHECKING, NamedTuple, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import COLORS, DUEL, SECRET, SHARED, VARIANTS, Rules, Variant
from games.models import Game
from hitblow_site.base.web.payload import one_of
from hitblow_site.base.web.refusals import BadInput

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Look(NamedTuple):
    """What pages need of a variant."""

    label: "StrOrPromise"
    goal: "StrOrPromise"
    """Says how it is won."""
    board: str
    """The template that a mode's board for two extends."""
    cpu_view: str
    """The name of the page that offers it against the CPU."""


LOOKS = {
    SHARED: Look(
        gettext_lazy("Shared answer"),
        gettext_lazy("Take turns on one hidden code. The first to 4 hits wins."),
        "games/duel.html",
        "cpu",
    ),
    SECRET: Look(
        gettext_lazy("Secret duel"),
        gettext_lazy("Each sets a code for the other. Whoever needs fewer guesses wins."),
        "games/secret_duel.html",
        "secret_duel",
    ),
}


class Format(NamedTuple):
    """A variant with its rules. By default, the duel that random matches play."""

    variant: Variant = SHARED
    rules: Rules = DUEL

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(VARIANTS[game.variant], game.rules)

    @classmethod
    def requested(cls, name: str, code: Rules) -> "Format":
        """The format that a request names, or a refusal that says what the variant takes."""
        choices = offered(VARIANTS[one_of("variant", name, list(VARIANTS))])
        for each in choices:
            if (each.rules.symbols, each.rules.length, each.rules.repeats) == (code.symbols, code.length, code.repeats):
                return each
        values = {"variant": choices[0].look.label, "codes": " / ".join(each.code_label for each in choices)}
        raise BadInput(_("“%(variant)s” is played only with %(codes)s, all different.") % values)

    @property
    def look(self) -> Look:
        return LOOKS[self.variant]

    @property
    def digits(self) -> int | None:
        """The code's length as requests spell it, which is None for colors."""
        return None if self.rules.symbols == COLORS else self.rules.length

    @property
    def key(self) -> str:
        """As the value of one form field, such as "secret-4"."""
        return f"{self.variant.name}-{self.digits or 'colors'}"

    @property
    def code_label(self) -> str:
        return _("%(count)s digits") % {"count": self.digits} if self.digits else _("4 colors")

    @property
    def label(self) -> str:
        return f"{self.look.label} · {self.code_label}"

    @property
    def siblings(self) -> list["Format"]:
        """The same variant with each of its codes, if it has more than one."""
        return offered(self.variant) if len(self.variant.duels) > 1 else []


def offered(variant: Variant) -> list[Format]:
    return [Format(variant, rules) for rules in variant.duels]


BY_KEY = {each.key: each for variant in VARIANTS.values() for each in offered(variant)}


def usual() -> list[Format]:
    """Each variant with the code that it is first offered with: the classic four digits, where it takes them."""
    return [max(offered(variant), key=lambda each: each.digits == 4) for variant in VARIANTS.values()]


def title(game: Game) -> str:
    """Names a duel by its mode, unless it has a format other than the default."""
    played = Format.of(game)
    return str(game.traits.label) if played == Format() else played.label
