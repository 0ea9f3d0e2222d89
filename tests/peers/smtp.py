"""A mail server that wants STARTTLS and a password. It prints its port, then each letter as Python's parser reads it.

Its one argument is a folder, in which it leaves its certificate. A mailbox called `nobody` does not exist, and one
called `greylisted` is put off the first time.
"""

import asyncio
import email
import email.policy
import json
import logging
import ssl
import subprocess
import sys
from pathlib import Path
from typing import Any

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session

LOGIN = LoginPassword(b"kotra@club.example", b"p@ss:w/rd")


def say(line: dict[str, Any]) -> None:
    print(json.dumps(line), flush=True)


class Mailboxes:
    def __init__(self) -> None:
        self.put_off: set[str] = set()

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if address.startswith("nobody@"):
            return f"550 5.1.1 <{address}> is unknown"
        if address.startswith("greylisted@") and address not in self.put_off:
            self.put_off.add(address)
            return f"451 4.7.1 <{address}> must try again"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        letter = email.message_from_bytes(envelope.original_content or b"", policy=email.policy.default)
        say(
            {
                "recipients": envelope.rcpt_tos,
                "headers": {name.lower(): str(value) for name, value in letter.items()},
                "text": letter.get_content().replace("\r\n", "\n"),
                "defects": [type(defect).__name__ for defect in letter.defects],
            }
        )
        return "250 OK"


def check_password(server: SMTP, session: Session, envelope: Envelope, mechanism: str, given: object) -> AuthResult:
    return AuthResult(success=given == LOGIN, handled=False)


def make_certificate(folder: Path) -> ssl.SSLContext:
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=mail"
    extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    files = ["-out", str(certificate), "-keyout", str(key)]
    subprocess.run(command.split() + extensions.split() + files, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    return context


async def serve(folder: Path) -> None:
    tls, mailboxes, loop = make_certificate(folder), Mailboxes(), asyncio.get_running_loop()

    def connection() -> SMTP:
        return SMTP(
            mailboxes,
            hostname="mail.example",
            tls_context=tls,
            require_starttls=True,
            auth_required=True,
            authenticator=check_password,
        )

    server = await loop.create_server(connection, "127.0.0.1", 0)
    say({"port": server.sockets[0].getsockname()[1]})
    # Standard input closes when the test ends, however it does.
    await loop.run_in_executor(None, sys.stdin.read)


# Tests send wrong passwords and distrust the certificate on purpose.
logging.disable()
asyncio.run(serve(Path(sys.argv[1])))
