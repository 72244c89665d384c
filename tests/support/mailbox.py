import asyncio
import email
import email.policy
import re
import threading

from aiosmtpd.controller import Controller

from tests.support.programs import free_port


class Mailbox:
    """An SMTP server on loopback. It holds a mail before it answers the sender, so tests need not wait."""

    def __init__(self):
        self.port = free_port()
        self.mails = []
        self.refusals = {}
        """By command ("RCPT" or "DATA"), the reply to give in place of taking the mail."""
        self.arrived, self.may_answer = threading.Event(), threading.Event()
        """A slow server: clear `may_answer`, and a mail that has `arrived` waits until it is set."""
        self.may_answer.set()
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

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802  (aiosmtpd's name)
        if "RCPT" not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.arrived.set()
        await asyncio.to_thread(self.may_answer.wait, 30)
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def link_for(self, address):
        return re.search(r"http://\S+", self.text_for(address))[0]

    def text_for(self, address):
        return [mail for mail in self.mails if mail["To"] == address][-1].get_body(["plain"]).get_content()

    def subjects_for(self, address):
        return [mail["Subject"].removeprefix("[Hit & Blow] ") for mail in self.mails if mail["To"] == address]
