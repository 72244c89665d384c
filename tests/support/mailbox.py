import email
import email.policy
import re

from aiosmtpd.controller import Controller

from tests.support.programs import free_port


class Mailbox:
    """An SMTP server on loopback. It holds a mail before it answers the sender, so tests need not wait."""

    def __init__(self):
        self.port = free_port()
        self.mails = []
        self._server = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        self._server = Controller(self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60)
        self._server.start()

    def stop(self):
        if self._server:
            self._server.stop()
            self._server = None

    async def handle_DATA(self, server, session, envelope):  # noqa: N802  (aiosmtpd's name)
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def link_for(self, address):
        mail = [mail for mail in self.mails if mail["To"] == address][-1]
        return re.search(r"http://\S+", mail.get_body(["plain"]).get_content())[0]
