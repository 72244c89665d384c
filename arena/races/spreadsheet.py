"""A race's results as a CSV file that Excel opens properly."""

import csv
import io
import re
import unicodedata

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from arena.races.standings import Json, Standings

MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]

FORMULA = re.compile(r"\s*[=+\-@\u2212]")
# What Excel would turn into another number or a date, such as 007, or 3-12 for a class and a seat.
NUMBER = re.compile(r"0\d+|\d{12,}|\d+[-.e][-.e\d]+", re.IGNORECASE)
# It also reads Jun12 and 3月1日 as dates, and "true" as a truth value.
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + "|sept"
WORDED = re.compile(rf"(?:{_MONTH})[-. ]?\d+|\d+[-. ]?(?:{_MONTH})|(?:\d+[年月日]){{2,3}}|true|false", re.IGNORECASE)


def results(standings: Standings) -> bytes:
    """It begins with a byte order mark, without which Excel reads UTF-8 in the computer's own encoding."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([_("Rank"), _("Name"), _("Points"), pgettext("codes", "Solved"), _("Guest")])
    for row in standings.rows:
        guest = _("Guest") if row["kind"] == "guest" else ""
        writer.writerow([row["rank"], as_text(_name(row)), row["points"], row["solved"], guest])
    return file.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    """Puts an apostrophe before what a spreadsheet would not leave as text. Japanese Excel also runs a "＝"."""
    plain = unicodedata.normalize("NFKC", cell)
    return f"'{cell}" if FORMULA.match(plain) or NUMBER.fullmatch(plain) or WORDED.fullmatch(plain) else cell


def _name(row: Json) -> str:
    return row["name"] or {"user": _("Player"), "guest": _("Guest"), "deleted": _("Deleted player")}[row["kind"]]
