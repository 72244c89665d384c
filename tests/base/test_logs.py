import logging

import pytest

from hitblow_site.base.serving.logs import Formatter


@pytest.mark.parametrize(
    "line",
    [
        "Internal Server Error: /accounts/confirm-email/MQ:SECRET/",
        "<WebRequest method=GET uri=/accounts/password/reset/key/1-SECRET/ clientproto=HTTP/1.1> was killed",
        "GET /accounts/google/login/callback/?state=x&code=SECRET",
        "DETAIL:  Failing row contains (abc, solo, SECRET, null).",
    ],
)
def test_tokens_and_rows_are_blanked_in_messages_and_tracebacks(line):
    record = logging.makeLogRecord({"msg": "%s", "args": (line,), "exc_info": (ValueError, ValueError(line), None)})
    text = Formatter().format(record)
    assert text.count("…") == 2
    assert "SECRET" not in text
