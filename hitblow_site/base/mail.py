from django.core.mail import EmailMessage
from django.core.mail.backends import console


class ConsoleBackend(console.EmailBackend):
    """Prints mail for a person to read. Django's prints the MIME encoding, which can break a link in two."""

    def write_message(self, message: EmailMessage) -> None:
        rule = "-" * 79
        self.stream.write(
            f"{rule}\nTo: {', '.join(message.to)}\nSubject: {message.subject}\n\n{message.body}\n{rule}\n"
        )
