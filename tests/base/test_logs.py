import logging

import pytest
from django.db import OperationalError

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


@pytest.mark.parametrize(
    ("error", "traced"), [(OperationalError("it has gone"), False), (KeyError("it has gone"), True)]
)
def test_a_bug_gets_a_traceback_and_an_outage_does_not(error, traced):
    with pytest.raises(type(error)) as raised:
        raise error
    text = Formatter().format(logging.makeLogRecord({"exc_info": (raised.type, error, raised.tb)}))
    assert ("it has gone" in text, "Traceback" in text) == (True, traced)
