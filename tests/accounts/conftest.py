import pytest

from tests.accounts.mailbox import Mailbox


@pytest.fixture
def mailbox(settings):
    """Puts the site in the state that EMAIL_URL does, with a real SMTP server behind it."""
    with Mailbox() as mailbox:
        settings.SMTP, settings.ACCOUNT_EMAIL_VERIFICATION = True, "mandatory"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
        yield mailbox
