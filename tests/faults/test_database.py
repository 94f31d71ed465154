"""A database that drops a connection, or keeps a lock."""

import json
import os
import socket
from contextlib import closing

import pytest
from django.db import DatabaseError, connection, connections
from django.db.backends.signals import connection_created

from config import database
from games.mail import delivery, smtp
from games.models import Mail
from tests.mail.post import queue_account_mail, use_smtp
from tests.support.matches import choose_turn, seat_to_move, started_match

pytestmark = pytest.mark.both_databases


def another_connection():
    return closing(connections.create_connection("default"))


def run(sql, *parameters, on=connection):
    with on.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchone() if cursor.description else None


def drop_every_other_connection(spared):
    others = "datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
    run(f"SELECT count(pg_terminate_backend(pid, 60000)) FROM pg_stat_activity WHERE {others}", on=spared)


@pytest.fixture
def impatient(transactional_db, monkeypatch):
    """This process's connection, limited as a web server's is, but to a moment."""
    monkeypatch.setitem(database.LIMITS, "lock_timeout", "50ms")
    database.limit_waiting()
    connection.close()
    if connection.vendor == "sqlite":
        run("PRAGMA busy_timeout = 50")
    yield
    connection_created.disconnect(database._set_limits)
    connection.close()


def test_a_move_that_meets_a_kept_lock_is_asked_to_come_again(impatient, client):
    match = started_match()
    seat = seat_to_move(match)
    client.force_login(seat.user)
    client.raise_request_exception = False
    form = {"question": seat.question, "moves": json.dumps(choose_turn(match, seat))}
    with another_connection() as frozen:
        run("BEGIN", on=frozen)
        run("UPDATE games_match SET version = version", on=frozen)
        response = client.post(f"/matches/{match.pk}/moves/", form)
    assert (response.status_code, response["Retry-After"], match.moves.count()) == (503, "5", 0)
    assert "Back in a moment" in response.text
    client.post(f"/matches/{match.pk}/moves/", form)
    assert match.moves.exists()


def test_no_wait_for_the_database_is_without_end(impatient):
    if connection.vendor == "sqlite":
        assert connection.settings_dict["OPTIONS"]["timeout"] == 20
        return
    assert run("SHOW idle_in_transaction_session_timeout") == ("1min",)
    with socket.socket(fileno=os.dup(connection.connection.fileno())) as line:
        assert line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
    assert connection.connection.info.get_parameters()["tcp_user_timeout"] == "25000"


def test_a_missing_table_is_no_outage(db):
    with pytest.raises(DatabaseError) as raised:
        run("SELECT 1 FROM mislaid")
    assert not database.is_outage(raised.value)


def test_a_sent_mail_is_marked_once_the_database_is_back(transactional_db, mail_server, settings, monkeypatch):
    use_smtp(settings, mail_server.port)
    send = smtp.SmtpBackend.send_messages

    def send_and_lose_the_database(backend, messages):
        send(backend, messages)
        if connection.vendor == "sqlite":
            run("PRAGMA busy_timeout = 0")
            run("BEGIN IMMEDIATE", on=other)
            monkeypatch.setattr(database, "close_old_connections", other.close)
        else:
            drop_every_other_connection(spared=other)

    monkeypatch.setattr(smtp.SmtpBackend, "send_messages", send_and_lose_the_database)
    with another_connection() as other:
        delivery.send(queue_account_mail().pk)
    connection.close()
    assert (Mail.objects.get().status, len(mail_server.mails())) == ("sent", 1)
