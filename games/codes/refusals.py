from django.urls import reverse
from django.utils.translation import gettext as _

from hitblow_site.base.web.refusals import Link, NotFound, Refusal


def set_your_own() -> Link:
    return Link(_("Set your own code"), reverse("codes"))


class NoSuchCode(NotFound):
    def __init__(self) -> None:
        super().__init__(_("There is no such code. Check the link for typos."), way_on=set_your_own())


class CodeClosed(Refusal):
    code, status = "code_closed", 410

    def __init__(self) -> None:
        super().__init__(_("This link is closed, so it takes no more players."))


class CodeFull(Refusal):
    code, status = "code_full", 409

    def __init__(self, most: int) -> None:
        super().__init__(_("This link is full: it takes %(count)d players at most.") % {"count": most})


class OwnCode(Refusal):
    code, status = "own_code", 409

    def __init__(self) -> None:
        super().__init__(_("You set this code, so you cannot play it. Send its link to someone else."))
