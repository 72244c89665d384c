"""What each of the overview's figures means: how it is read from the totals of a day, or of several."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.modes import MODES
from hitblow_site.pages.overview import totals, waits


class Reading(NamedTuple):
    value: float
    """What is drawn and compared."""
    text: str
    detail: str = ""


@dataclass(frozen=True, kw_only=True)
class Figure:
    title: str
    meaning: str
    read: Callable[[Counter[str], int], Reading | None]
    """Takes totals, and the number of days that they are summed over. None if there is nothing to divide by."""
    compare: Callable[[Reading, Reading], str]
    """Words the change from its first reading to its second."""
    lower_is_better: bool = False
    lower_part: str = ""
    """The total that is drawn as the foot of each column."""
    legend: Sequence[str] = ()
    ripens_in: int = 0
    """The days after its own that must be over before a day's figure is known."""
    from_queue: bool = False
    """It cannot be worked out afterwards, so it is unknown before the counting began."""
    if_none: str = ""


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{round(value, 1):g}"


def _by_percent(before: Reading, after: Reading) -> str:
    return f"{abs(after.value / before.value - 1):.0%} from {before.text}" if before.value else "from 0"


def _from(before: Reading, after: Reading) -> str:
    return f"from {before.text}"


def _players(counts: Counter[str], days: int) -> Reading:
    accounts, guests = counts[totals.ACCOUNTS] / days, counts[totals.GUESTS] / days
    detail = f"accounts:\N{NO-BREAK SPACE}{_number(accounts)}, guests:\N{NO-BREAK SPACE}{_number(guests)}"
    return Reading(accounts + guests, _number(accounts + guests), detail)


def _sum_of(*names: str) -> Callable[[Counter[str], int], Reading]:
    return lambda counts, days: Reading(total := sum(counts[name] for name in names), f"{total:,}")


def _share(part: int, whole: int, of_what: str) -> Reading | None:
    return Reading(part / whole, f"{part / whole:.0%}", f"{part:,} of {whole:,} {of_what}") if whole else None


def _return(title: str, later: int, meaning: str) -> Figure:
    return Figure(
        title=title,
        meaning=meaning,
        read=lambda counts, days: _share(counts[totals.BACK_AFTER[later]], counts[totals.NEWCOMERS], "new"),
        compare=_from,
        ripens_in=later,
        if_none="no new players",
    )


def _median_wait(counts: Counter[str], days: int) -> Reading | None:
    if (middle := waits.median(counts)) is None:
        return None
    return Reading(middle.high or middle.low + 1, str(middle), f"of {waits.matched(counts):,} waits")


PLAYERS = Figure(
    title="Players a day",
    meaning="Who began a game that day.",
    read=_players,
    compare=_by_percent,
    lower_part=totals.ACCOUNTS,
    legend=("accounts", "guests"),
)
SIGN_UPS = Figure(title="Sign-ups", meaning="New accounts.", read=_sum_of(totals.SIGN_UPS), compare=_by_percent)
BACK_AFTER_A_DAY = _return("Back after a day", 1, "Of a day’s new players, who played the next day.")
BACK_AFTER_A_WEEK = _return("Back after a week", 7, "Of a day’s new players, who played 7 days later.")
MEDIAN_WAIT = Figure(
    title="Median wait",
    meaning="Of those who got an opponent, as a range.",
    read=_median_wait,
    compare=_from,
    lower_is_better=True,
    from_queue=True,
    if_none="no matches",
)
GAVE_UP = Figure(
    title="Gave up waiting",
    meaning="Of all searches for an opponent.",
    read=lambda counts, days: _share(
        counts[totals.GAVE_UP], counts[totals.GAVE_UP] + waits.matched(counts), "searches"
    ),
    compare=_from,
    lower_is_better=True,
    from_queue=True,
    if_none="no searches",
)


def games(title: str, *modes: str) -> Figure:
    read = _sum_of(*map(totals.games_of, modes))
    return Figure(title=title, meaning="Games begun, in every mode.", read=read, compare=_by_percent)


def headlines() -> list[Figure]:
    return [PLAYERS, SIGN_UPS, games("Games", *MODES), BACK_AFTER_A_DAY, BACK_AFTER_A_WEEK, MEDIAN_WAIT, GAVE_UP]


def by_mode() -> list[Figure]:
    return [games(str(mode.label), mode.name) for mode in MODES.values()]
