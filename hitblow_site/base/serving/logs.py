import logging
import re

TOKEN_IN_PATH = re.compile(r"(/confirm-email/|/password/reset/key/|/callback/\?)[^\s'\"]+")
ROW_IN_ERROR = re.compile(r"(Failing row contains ).*")


class Formatter(logging.Formatter):
    """Blanks the tokens in mailed links and OAuth callbacks, and the rows that PostgreSQL quotes, whoever logs them."""

    def format(self, record: logging.LogRecord) -> str:
        return ROW_IN_ERROR.sub(r"\1…", TOKEN_IN_PATH.sub(r"\1…", super().format(record)))
