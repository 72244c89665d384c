"""EMAIL_URL against a real mail server that wants a password."""

import ssl
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.commands import hitblow, succeeded
from tests.support.programs import free_port
from tests.support.services import make_certificate

PASSWORD = "p@ss word"


class MailServer:
    """Notes whether each login came encrypted, and each mail's From header."""

    def __init__(self):
        self.port, self.encrypted, self.mails = free_port(), [], []

    def check_login(self, server, session, envelope, mechanism, login):
        self.encrypted.append(session.ssl is not None)
        return AuthResult(success=(login.login, login.password) == (b"site", PASSWORD.encode()))

    async def handle_DATA(self, server, session, envelope):  # noqa: N802  (aiosmtpd's name)
        self.mails.append(envelope.content.decode())
        return "250 OK"


@pytest.fixture
def start(tmp_path):
    def start(offers_starttls):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(*make_certificate(tmp_path))
        server = MailServer()
        options = {"authenticator": server.check_login, "auth_require_tls": False, "ready_timeout": 60}
        options |= {"server_hostname": "localhost", "tls_context": context if offers_starttls else None}
        controller = Controller(server, "127.0.0.1", server.port, **options)
        controller.start()
        running.callback(controller.stop)
        return server

    with ExitStack() as running:
        yield start


def send(server, query="", **settings):
    url = f"smtp://site:p%40ss%20word@127.0.0.1:{server.port}/{query}"
    return hitblow("sendtestemail", "player@example.com", EMAIL_URL=url, **settings)


def test_asking_for_tls_in_the_query_encrypts_and_a_sender_may_have_a_comma(start, tmp_path):
    server = start(offers_starttls=True)
    sender = "Hit & Blow, Inc. <a@b.example>"
    succeeded(send(server, "?tls=True", SSL_CERT_FILE=tmp_path / "fullchain.pem", DEFAULT_FROM_EMAIL=sender))
    assert server.encrypted == [True]
    assert 'From: "Hit & Blow, Inc." <a@b.example>' in server.mails[0]


def test_asking_for_tls_sends_no_password_to_a_server_that_cannot_prove_who_it_is(start):
    server = start(offers_starttls=True)
    assert "CERTIFICATE_VERIFY_FAILED" in send(server, "?tls=True").stderr
    assert server.encrypted == []


@pytest.mark.parametrize("offered", [True, False])
def test_a_password_goes_encrypted_whenever_the_server_can_and_else_with_a_warning(start, offered):
    server = start(offers_starttls=offered)
    result = send(server)
    assert (server.encrypted, len(server.mails), "sent in clear" in result.stderr) == ([offered], 1, not offered)
