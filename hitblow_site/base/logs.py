import logging
import re

TOKEN_IN_PATH = re.compile(r"(/confirm-email/|/password/reset/key/|/callback/\?)[^\s'\"]+")


class Formatter(logging.Formatter):
    """Blanks the tokens in mailed links and OAuth callbacks, whichever library logs the path."""

    def format(self, record: logging.LogRecord) -> str:
        return TOKEN_IN_PATH.sub(r"\1…", super().format(record))
