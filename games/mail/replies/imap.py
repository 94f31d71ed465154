"""Collects replies from an IMAP mailbox. A message is marked as read once it is handled, and is never deleted."""

import imaplib
import logging
import re
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.cache import cache

from config.database import is_outage
from games.mail.replies.handling import receive
from games.mail.replies.mime import LARGEST_MESSAGE, LONGEST_HEAD
from games.mail.watchdog import Watchdog

logger = logging.getLogger(__name__)

# In seconds. The worker that polls also sends mail, so a poll is short, and after a failed one the polling rests.
TIMEOUT = 5
TIME_TO_COLLECT = 5
LONGEST_POLL = 15
REST = 60

_BUSY = "imap-is-busy"


class _Connection(imaplib.IMAP4):
    def open(self, *arguments: Any, **options: Any) -> None:
        super().open(*arguments, **options)
        self._watchdog = Watchdog(lambda: self.sock)
        self._watchdog.allow(LONGEST_POLL)

    def shutdown(self) -> None:
        self._watchdog.cancel()
        with suppress(OSError):
            super().shutdown()


class _TlsConnection(_Connection, imaplib.IMAP4_SSL):
    pass


def poll() -> None:
    if not settings.IMAP_URL or not cache.add(_BUSY, True, REST):
        return
    try:
        with _mailbox() as mailbox:
            stop_at = time.monotonic() + TIME_TO_COLLECT
            for uid in (_ask(mailbox, "SEARCH", "UNSEEN", "UNDELETED")[0] or b"").decode().split():
                _collect(mailbox, uid)
                if time.monotonic() > stop_at:
                    break
    except (OSError, imaplib.IMAP4.error, UnicodeError) as error:
        # The server's own words may repeat the password.
        logger.warning("IMAP_URL could not be read (%s); the next try is within %s s.", type(error).__name__, REST)
        cache.touch(_BUSY, REST)
    else:
        cache.delete(_BUSY)


def _collect(mailbox: imaplib.IMAP4, uid: str) -> None:
    try:
        size = re.search(r"RFC822\.SIZE (\d+)", str(_ask(mailbox, "FETCH", uid, "(RFC822.SIZE)")))
        if not size:  # deleted meanwhile
            return
        is_too_large = int(size[1]) > LARGEST_MESSAGE
        most = LONGEST_HEAD if is_too_large else LARGEST_MESSAGE + 1
        fetched = _ask(mailbox, "FETCH", uid, f"(BODY.PEEK[]<0.{most}>)")
        receive(b"".join(item[1] for item in fetched if isinstance(item, tuple)), is_cut_short=is_too_large)
    except (OSError, imaplib.IMAP4.abort):
        raise  # no fault of this message: it stays unread, for the next poll
    except imaplib.IMAP4.error:  # a NO may pass (RFC 5530)
        logger.warning("The IMAP server did not hand over message %s. It stays unread, for the next poll.", uid)
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("IMAP message %s could not be handled. It is flagged; mark it unread to try again.", uid)
        _ask(mailbox, "STORE", uid, "+FLAGS", r"(\Seen \Flagged)")
    else:
        _ask(mailbox, "STORE", uid, "+FLAGS", r"(\Seen)")


def _ask(mailbox: imaplib.IMAP4, command: str, *arguments: str) -> list[Any]:
    status, data = mailbox.uid(command, *arguments)
    if status != "OK":
        raise imaplib.IMAP4.error(command)
    return data


@contextmanager
def _mailbox() -> Iterator[imaplib.IMAP4]:
    url = urlsplit(settings.IMAP_URL)
    host, checked = url.hostname or "", ssl.create_default_context()  # imaplib's own default checks no certificate
    mailbox: imaplib.IMAP4
    if url.scheme == "imaps":
        mailbox = _TlsConnection(host, url.port or 993, ssl_context=checked, timeout=TIMEOUT)
    else:
        mailbox = _Connection(host, url.port or 143, timeout=TIMEOUT)
    try:
        if url.scheme == "imap+tls":
            mailbox.starttls(checked)
        _log_in(mailbox, unquote(url.username or ""), unquote(url.password or ""))
        if mailbox.select(_quoted(unquote(url.path.strip("/")) or "INBOX"))[0] != "OK":
            raise FileNotFoundError
        yield mailbox
        mailbox.logout()
    finally:
        mailbox.shutdown()


def _log_in(mailbox: imaplib.IMAP4, user: str, password: str) -> None:
    if f"{user}{password}".isascii():
        mailbox.login(_quoted(user), password)
    else:  # LOGIN knows only ASCII
        mailbox.authenticate("PLAIN", lambda _: f"\0{user}\0{password}".encode())


def _quoted(name: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", name) + '"'
