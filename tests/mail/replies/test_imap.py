import imaplib
import socket
import threading
from contextlib import suppress

import pytest
from django.db import OperationalError

from games.mail.replies import imap
from games.mail.replies.mime import LARGEST_MESSAGE, LONGEST_HEAD
from games.models import Reply
from games.tasks import collect_replies
from tests.support.dovecot import imap_server
from tests.support.programs import DOVECOT
from tests.support.replies import asked_seat, legal_command, questions_answered_by_mail, reply


@pytest.fixture(scope="module")
def dovecot():
    with imap_server(DOVECOT.find_or_skip()) as server:
        yield server


@pytest.fixture
def inbox(dovecot, db, settings, monkeypatch):
    for limit in ("TIMEOUT", "TIME_TO_COLLECT", "LONGEST_POLL"):  # a busy machine is not a hung server
        monkeypatch.setattr(imap, limit, 90)
    settings.IMAP_URL = dovecot.url()
    dovecot.empty()
    return dovecot


@pytest.fixture
def move(db):
    seat = asked_seat()
    return reply(seat, legal_command(seat))


@pytest.mark.parametrize("scheme", ["imap", "imap+tls", "imaps"])
def test_a_reply_is_played_and_marked_as_read(inbox, move, scheme, settings, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(inbox.certificate))
    settings.IMAP_URL = inbox.url(scheme)
    inbox.deliver(b"Subject: spam\n\nBuy now", move)
    collect_replies()
    assert (questions_answered_by_mail(), inbox.count("UNSEEN"), inbox.count("ALL")) == (1, 0, 2)


@pytest.mark.parametrize("scheme", ["imap+tls", "imaps"])
def test_an_untrusted_certificate_is_refused(inbox, move, scheme, settings, caplog):
    settings.IMAP_URL = inbox.url(scheme)
    inbox.deliver(move)
    collect_replies()
    assert "SSLCertVerificationError" in caplog.text
    assert inbox.count("UNSEEN") == 1


def test_a_wrong_password_is_logged_without_the_password(inbox, settings, caplog):
    settings.IMAP_URL = inbox.url(password="not-this-one")
    collect_replies()
    assert "IMAP_URL could not be read" in caplog.text
    assert "not-this-one" not in caplog.text


def test_a_login_need_not_be_ascii(inbox, move, settings):
    settings.IMAP_URL = inbox.url(user="spielführer")
    inbox.deliver(move)
    collect_replies()
    assert questions_answered_by_mail() == 1


def test_a_message_that_the_server_cannot_hand_over_just_now_is_played_later(inbox, move, monkeypatch):
    real, refusals = imaplib.IMAP4.uid, [("NO", [b"[UNAVAILABLE] Try again"])]
    inbox.deliver(move, b"Subject: spam\n\nBuy now")
    monkeypatch.setattr(
        imaplib.IMAP4, "uid", lambda *asked: refusals.pop() if refusals and "FETCH" in asked else real(*asked)
    )
    collect_replies()
    assert (questions_answered_by_mail(), inbox.count("UNSEEN")) == (0, 1)
    collect_replies()
    assert (questions_answered_by_mail(), inbox.count("UNSEEN")) == (1, 0)


def watch_handler(monkeypatch, before):
    real = imap.receive
    monkeypatch.setattr(imap, "receive", lambda raw, **options: (before(raw), real(raw, **options)))


def test_only_the_start_of_an_oversized_message_is_fetched(inbox, move, monkeypatch):
    sizes = []
    watch_handler(monkeypatch, lambda raw: sizes.append(len(raw)))
    inbox.deliver(move + (b"x" * 999 + b"\n") * (LARGEST_MESSAGE // 1000))
    collect_replies()
    assert sizes == [LONGEST_HEAD]
    assert "too large" in Reply.objects.get().reason


def test_a_message_that_breaks_the_handler_is_flagged_and_blocks_nothing(inbox, move, monkeypatch):
    watch_handler(monkeypatch, lambda raw: b"poison" in raw and 1 / 0)
    inbox.deliver(b"Subject: poison\n\n", move)
    collect_replies()
    assert (questions_answered_by_mail(), inbox.count("FLAGGED"), inbox.count("UNSEEN")) == (1, 1, 0)


def test_a_message_stays_unread_while_the_database_is_down(inbox, move, monkeypatch):
    def fail(raw):
        raise OperationalError

    watch_handler(monkeypatch, fail)
    inbox.deliver(move)
    with pytest.raises(OperationalError):
        collect_replies()
    assert inbox.count("UNSEEN") == 1


@pytest.mark.parametrize(
    ("greeting", "limit"), [(b"", "TIMEOUT"), (b"* OK [CAPABILITY IMAP4rev1]\r\n", "LONGEST_POLL")]
)
def test_a_server_that_hangs_is_left_and_given_a_rest(greeting, limit, settings, monkeypatch, caplog):
    monkeypatch.setattr(imap, "TIMEOUT", 3600)
    monkeypatch.setattr(imap, limit, 0.2)

    def hang():
        with listener.accept()[0] as client, suppress(OSError):
            client.sendall(greeting)
            while client.recv(1000):
                pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=hang, daemon=True).start()
        settings.IMAP_URL = f"imap://turn:secret@127.0.0.1:{listener.getsockname()[1]}"
        collect_replies()
        collect_replies()
    assert caplog.text.count("IMAP_URL could not be read") == 1
