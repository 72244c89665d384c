import logging
import smtplib

from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.mail.backends import console, smtp
from django.core.mail.message import sanitize_address
from django.core.validators import EmailValidator

logger = logging.getLogger(__name__)


def mailable(address: str) -> str:
    """EmailField lets through domains that no mail header can carry, such as one with a pasted direction mark."""
    try:
        sanitize_address(address, "utf-8")
    except ValueError:
        raise ValidationError(EmailValidator.message, code="invalid") from None
    return address


class _EncryptsBeforeLogin(smtplib.SMTP):
    def login(self, user: str, password: str, **options: bool) -> tuple[int, bytes]:
        self.ehlo_or_helo_if_needed()
        if self.has_extn("starttls"):
            # Whoever could forge a certificate could also hide the offer, so checking it would only stop mail.
            self.starttls()
        else:
            logger.warning("The mail server offers no STARTTLS, so the password in EMAIL_URL is sent in clear")
        return super().login(user, password, **options)


class SmtpBackend(smtp.EmailBackend):
    """Where EMAIL_URL asks for no encryption, still keeps its password off the wire if the server can."""

    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return smtplib.SMTP_SSL if self.use_ssl else smtplib.SMTP if self.use_tls else _EncryptsBeforeLogin


class ConsoleBackend(console.EmailBackend):
    """Prints mail for a person to read. Django's prints the MIME encoding, which can break a link in two."""

    def write_message(self, message: EmailMessage) -> None:
        rule = "-" * 79
        self.stream.write(
            f"{rule}\nTo: {', '.join(message.to)}\nSubject: {message.subject}\n\n{message.body}\n{rule}\n"
        )
