"""An authenticator app, as RFC 6238 describes one, and the steps that a player takes with it."""

import time
from base64 import b32decode

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

from tests.accounts.steps import address_of, submit

SECOND_STEP = "/accounts/2fa/authenticate/"
TURN_ON, TURN_OFF = "/accounts/2fa/totp/activate/", "/accounts/2fa/totp/deactivate/"
CODES = "/accounts/2fa/recovery-codes/"
WRONG = "0000000"
"""Of a length that no code has, so it is never right by chance."""


def code_of(key, periods_on=0):
    return TOTP(b32decode(key), 6, SHA1(), 30).generate(time.time() + 30 * periods_on).decode()


class Phone:
    """Turns two-step sign-in on for `user`, as if in another browser."""

    def __init__(self, user):
        self.key = auth.generate_totp_secret()
        auth.TOTP.activate(user, self.key)
        self.recovery_codes = RecoveryCodes.activate(user).get_unused_codes()

    @property
    def code(self):
        return code_of(self.key)


def give(visitor, page, code):
    """Types `code` into the form that `page` shows."""
    return submit(visitor, address_of(page), code=code)
