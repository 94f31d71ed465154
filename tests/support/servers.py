"""Throwaway servers on loopback. Mail and Redis can be stopped and started again on the same port."""

import email
import email.policy
import os
import pwd
import secrets
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from aiosmtpd.controller import Controller

from tests.support.processes import PATIENCE, Process, free_port, is_listening, wait_for


class MailServer:
    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.envelopes = []  # each has `rcpt_tos` and the raw bytes as `content`
        self._controller = None

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.envelopes.append(envelope)
        return "250 OK"

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=PATIENCE)
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def mails(self, to=None, subject=""):
        """The mails received so far, oldest first: for this address, with these words in the sender or the subject."""
        raw = [envelope.content for envelope in self.envelopes if to is None or to in envelope.rcpt_tos]
        parsed = [email.message_from_bytes(content, policy=email.policy.default) for content in raw]
        return [mail for mail in parsed if subject.lower() in f"{mail['From']} {mail['Subject']}".lower()]

    def wait_for_mail(self, to=None, subject=""):
        return wait_for(lambda: self.mails(to, subject), f"a mail to {to or 'anyone'} about {subject!r}")[-1]


class RedisServer:
    def __init__(self, program, folder):
        self._program, self._folder = program, folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        """Start empty: nothing is saved."""
        command = [self._program, "--port", self.port, "--bind", "127.0.0.1", "--save", ""]
        self._process = Process(command, self._folder / "redis.log", cwd=self._folder)
        self._process.wait_until(lambda: is_listening(self.port), "Redis listened")

    def hang(self):
        """Go on accepting connections, and answer none."""
        self._process.send(signal.SIGSTOP)

    def stop(self):
        self._process.kill()


@contextmanager
def postgresql_server(initdb):
    """Yield the DATABASE_URL of a server that is gone afterwards."""
    port, password = free_port(), secrets.token_hex()
    with tempfile.TemporaryDirectory(prefix="turnpost-postgresql-") as folder:
        owner = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": [], "umask": 0o077}

        def run(program, *arguments, check=True):
            command = [Path(initdb).resolve().with_name(program), "-D", "cluster", *arguments]
            subprocess.run(command, cwd=folder, check=check, stdout=subprocess.DEVNULL, **owner)

        password_file = Path(folder, "password")
        password_file.write_text(password)
        password_file.chmod(0o644)  # the folder keeps it private
        locale = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"
        run("initdb", "-U", "turnpost", "-A", "scram-sha-256", "--pwfile=password", "--no-sync", f"--locale={locale}")
        try:
            run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k '' -c fsync=off")
            yield f"postgres://turnpost:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "-m", "immediate", check=False)
