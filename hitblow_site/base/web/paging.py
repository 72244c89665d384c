from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from hitblow_site.base.web.refusals import BadInput, NotFound, Refusal

T = TypeVar("T")

PAGE_SIZE = 25


@dataclass(frozen=True)
class Page(Generic[T]):
    """Unlike Django's, it never counts the whole list, which would cost more than the page."""

    rows: list[T]
    number: int
    has_next: bool
    parameter: str = "page"
    """The name under which a link gives the number."""

    @classmethod
    def of(cls, everything: "QuerySet[Any, T]", number: int, size: int = PAGE_SIZE) -> Self:
        start = (number - 1) * size
        rows = list(everything[start : start + size + 1])
        if number > 1 and not rows:
            raise _no_such_page()
        return cls(rows[:size], number, has_next=len(rows) > size)


def part_of(everything: "QuerySet[Any, T]", request: HttpRequest, parameter: str) -> Page[T]:
    """A page of one of several lists on a page. If the list has shrunk since the link was made, its first."""
    try:
        page = Page.of(everything, page_number(request, parameter))
    except NotFound:
        page = Page.of(everything, 1)
    return replace(page, parameter=parameter)


def page_number(request: HttpRequest, parameter: str = "page") -> int:
    typed = request.GET.get(parameter, "1")
    if not typed.isdecimal() or not typed.strip("0"):
        raise BadInput(_("The page must be a whole number, 1 or more."))
    if len(typed) > 7:
        raise _no_such_page()
    return max(1, int(typed))


def _no_such_page() -> Refusal:
    return NotFound(_("The list does not have that many pages."))
