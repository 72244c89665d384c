import logging
import re
from typing import Any

from hitblow_site.base.db import DATABASE_DOWN

TOKEN_IN_PATH = re.compile(r"(/confirm-email/|/password/reset/key/|/callback/\?)[^\s'\"]+")
ROW_IN_ERROR = re.compile(r"(Failing row contains ).*")


class Formatter(logging.Formatter):
    """Blanks the tokens in mailed links and OAuth callbacks, and the rows that PostgreSQL quotes, whoever logs them."""

    def format(self, record: logging.LogRecord) -> str:
        return ROW_IN_ERROR.sub(r"\1…", TOKEN_IN_PATH.sub(r"\1…", super().format(record)))

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """An outage is no bug, and gets no traceback. Django logs one if it strikes in a middleware."""
        if isinstance(ei[1], DATABASE_DOWN):
            return f"The database did not answer: {ei[1]}"
        return super().formatException(ei)
