from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.mail.backends import console
from django.core.mail.message import sanitize_address
from django.core.validators import EmailValidator


def mailable(address: str) -> str:
    """EmailField lets through domains that no mail header can carry, such as one with a pasted direction mark."""
    try:
        sanitize_address(address, "utf-8")
    except ValueError:
        raise ValidationError(EmailValidator.message, code="invalid") from None
    return address


class ConsoleBackend(console.EmailBackend):
    """Prints mail for a person to read. Django's prints the MIME encoding, which can break a link in two."""

    def write_message(self, message: EmailMessage) -> None:
        rule = "-" * 79
        self.stream.write(
            f"{rule}\nTo: {', '.join(message.to)}\nSubject: {message.subject}\n\n{message.body}\n{rule}\n"
        )
