"""Encrypts the apps' keys and the recovery codes' seeds, so that a copy of the database alone gives no codes."""

import logging
from base64 import urlsafe_b64encode

from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from hitblow_site.base.web.refusals import Link, NotAllowed

logger = logging.getLogger(__name__)


class TwoStepAdapter(DefaultMFAAdapter):
    def encrypt(self, text: str) -> str:
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return _cipher().decrypt(encrypted_text).decode()
        except InvalidToken:
            logger.error(
                "A two-step key was stored under another SECRET_KEY. Run `hitblow rekey_two_step` with that one as "
                "OLD_SECRET_KEY or, if it is lost, `hitblow clear_two_step --unreadable`."
            )
            message = _("We cannot check your codes, because of a fault on our side. Please write to us.")
            raise NotAllowed(message, way_on=Link(_("Contact us"), reverse("contact"))) from None


def is_readable(encrypted_text: str) -> bool:
    """False of what was encrypted under another SECRET_KEY."""
    try:
        return bool(_cipher().decrypt(encrypted_text))
    except InvalidToken:
        return False


def encrypted_again(encrypted_text: str, old_key: str) -> str:
    """Moves a text from under `old_key` to under SECRET_KEY. Raises InvalidToken if it is under neither."""
    return MultiFernet([_cipher(), _cipher(old_key)]).rotate(encrypted_text).decode()


def _cipher(secret_key: str | None = None) -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("two-step", "key", secret_key, algorithm="sha256").digest()))
