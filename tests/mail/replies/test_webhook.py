"""The payloads have the fields that Postmark and Mailgun document for inbound mail."""

import hmac
import json
from base64 import b64encode

import pytest

from games.mail.replies.addresses import reply_address
from games.models import Reply
from tests.support.replies import asked_seat, legal_command, questions_answered_by_mail, reply

SECRET = "site:a-long-and-random-word"
URL = "/inbound-mail/"


@pytest.fixture
def seat(db, settings):
    settings.INBOUND_PROVIDER, settings.INBOUND_SECRET = "postmark", SECRET
    settings.ANYMAIL = {"WEBHOOK_SECRET": SECRET, "MAILGUN_WEBHOOK_SIGNING_KEY": "signing-key"}
    return asked_seat()


@pytest.fixture
def post(client):
    client.handler.enforce_csrf_checks = True

    def post(payload, secret=SECRET, **options):
        headers = {"Authorization": f"Basic {b64encode(secret.encode()).decode()}"} if secret else {}
        return client.post(URL, payload, headers=headers, **options).status_code

    return post


def postmark(seat, return_path=None, **fields):
    headers = {"Return-Path": return_path or f"<{seat.user.email}>", "Message-ID": "<1@example.org>"}
    payload = {
        "MessageID": "0b7c1d52-6f0e-4a4e-9d5b-3f1f2c9a7e10",
        "MessageStream": "inbound",
        "From": seat.user.email,
        "FromName": "Zoë Neri",
        "FromFull": {"Email": seat.user.email, "Name": "Zoë Neri", "MailboxHash": ""},
        "To": "friend@example.net",
        "ToFull": [{"Email": "friend@example.net", "Name": "", "MailboxHash": ""}],
        "Cc": "",
        "CcFull": [],
        "ReplyTo": "",
        "MailboxHash": reply_address(seat).partition("+")[2].partition("@")[0],
        "OriginalRecipient": reply_address(seat),
        "Subject": "Re: Carcassonne #1 – però",
        "Date": "Fri, 5 Jun 2026 18:02:00 +0200",
        "TextBody": f"Però!\n{legal_command(seat)}\n\n> pass",
        "HtmlBody": "",
        "StrippedTextReply": f"Però!\n{legal_command(seat)}",
        "Tag": "",
        "Headers": [{"Name": name, "Value": value} for name, value in headers.items()],
        "Attachments": [],
    }
    return json.dumps(payload | fields)


def mailgun(seat, key="signing-key"):
    return {
        "recipient": reply_address(seat),
        "sender": seat.user.email,
        "timestamp": "1780675320",
        "token": "a" * 50,
        "signature": hmac.new(key.encode(), b"1780675320" + b"a" * 50, "sha256").hexdigest(),
        "body-plain": "Però!\n" + legal_command(seat).replace(" ", "\xa0"),
        "message-headers": json.dumps(
            [["From", seat.user.email], ["Content-Type", "multipart/alternative; boundary=b"]]
        ),
    }


def test_postmarks_payload_plays_once_however_often_it_comes(seat, post):
    payload = postmark(seat)
    assert [post(payload, content_type="application/json") for _ in range(2)] == [200, 200]
    assert (questions_answered_by_mail(), Reply.objects.count()) == (1, 1)


def test_postmarks_raw_mail_is_read(seat, post):
    raw = reply(seat, "Però 🙂\n" + legal_command(seat).replace(" ", "\xa0")).decode()
    assert post(postmark(seat, RawEmail=raw), content_type="application/json") == 200
    assert questions_answered_by_mail() == 1


def test_mail_with_an_empty_return_path_is_automatic(seat, post):
    assert post(postmark(seat, return_path="<>"), content_type="application/json") == 200
    assert not Reply.objects.exists()


def test_mailguns_payload_needs_its_signature_too(seat, post, settings):
    settings.INBOUND_PROVIDER = "mailgun"
    assert (post(mailgun(seat, key="another-key")), questions_answered_by_mail()) == (400, 0)
    assert (post(mailgun(seat)), questions_answered_by_mail()) == (200, 1)


@pytest.mark.parametrize("secret", ["", "site:wrong"])
def test_without_the_secret_nothing_is_read(seat, post, secret):
    assert post(postmark(seat), secret, content_type="application/json") == 400
    assert not Reply.objects.exists()


@pytest.mark.parametrize("payload", ["{", "[]", '{"Headers": [{}]}'])
def test_a_broken_payload_is_a_bad_request(seat, post, payload):
    assert post(payload, content_type="application/json") == 400


def test_an_oversized_payload_is_refused_for_good(seat, post):
    assert post(postmark(seat, HtmlBody="x" * 3_000_000), content_type="application/json") == 403


def test_there_is_no_webhook_until_its_secret_is_set(db, post):
    assert post("{}", content_type="application/json") == 404
