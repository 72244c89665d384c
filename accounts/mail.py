"""The one way out for all of the site's mail. A failure is logged with the server's own reply, and raised."""

import logging
import smtplib
from collections.abc import Iterator
from contextlib import contextmanager

from allauth.account.utils import passthrough_next_redirect_url
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.http import HttpRequest
from django.utils.translation import gettext as _

from hitblow_site.base.web.refusals import Unavailable
from hitblow_site.base.web.slow_work import SlowPool

logger = logging.getLogger(__name__)

MAIL = SlowPool("mail", threads=16, backlog=64)

NO_SUCH_MAILBOX = {501, 550, 551, 553}
"""The replies to a recipient that trying again will not change."""


class MailNotSent(Unavailable):
    """Its message gives the cause and the next step, for the player who is waiting for the mail."""


def deliver(mail: EmailMessage) -> int:
    with _talking_to_server():
        return MAIL.run(mail.send)


def require_server() -> None:
    """Connects and signs in to the mail server, and sends nothing."""

    def connect() -> None:
        with get_connection():
            pass

    with _talking_to_server():
        MAIL.run(connect)


@contextmanager
def _talking_to_server() -> Iterator[None]:
    try:
        yield
    except (OSError, Unavailable) as error:  # smtplib's errors included, and a full backlog
        replies = _replies_in(error)
        cause = "; ".join(f"{code} {text!r}" for code, text in replies) or str(error)
        if password := settings.EMAIL_HOST_PASSWORD:
            cause = cause.replace(password, "***")
        logger.error("Mail could not be sent: %s: %s", type(error).__name__, cause)
        if isinstance(error, smtplib.SMTPRecipientsRefused) and replies[0][0] in NO_SUCH_MAILBOX:
            raise MailNotSent(_("The mail server refused that address. Check it for typos, or use another.")) from None
        raise MailNotSent(_("We could not send the e-mail. Please try again in a few minutes.")) from None


def _replies_in(error: Exception) -> list[tuple[int, str]]:
    replies: list[tuple[int, bytes | str]] = []
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        replies += error.recipients.values()
    elif isinstance(error, smtplib.SMTPResponseException):
        replies.append((error.smtp_code, error.smtp_error))
    return [(code, text.decode(errors="replace") if isinstance(text, bytes) else text) for code, text in replies]


def with_next(request: HttpRequest, url: str) -> str:
    """`url`, carrying where the player was going."""
    return str(passthrough_next_redirect_url(request, url, "next"))
