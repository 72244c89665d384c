import logging
from collections.abc import Iterator
from contextlib import contextmanager

from allauth.account.utils import passthrough_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)


@contextmanager
def sending_mail(request: HttpRequest) -> Iterator[None]:
    """If the mail server fails, sends the player to the page from which they can try again."""
    try:
        yield
    except OSError as error:  # smtplib's errors included
        logger.error("Mail could not be sent: %s", type(error).__name__)
        if request.user.is_authenticated or request.path == reverse("account_reset_password"):
            page, message = (
                request.path,
                _("We could not send the e-mail. Please try again in a few minutes."),
            )
        else:
            page = reverse("account_login")
            message = _(
                "We could not send the confirmation e-mail. Your account is saved: "
                "sign in a few minutes from now and we will send it again."
            )
        messages.error(request, message)
        raise ImmediateHttpResponse(HttpResponseRedirect(with_next(request, page))) from None


def with_next(request: HttpRequest, url: str) -> str:
    """`url`, carrying where the player was going."""
    return str(passthrough_next_redirect_url(request, url, "next"))
