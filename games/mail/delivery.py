"""Claim, check, send, mark. A crash may repeat a mail, under the same Message-ID; it never loses one."""

import logging
import time
import traceback
from contextlib import suppress
from datetime import timedelta
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.db.models import F
from django.utils import timezone
from django.utils.encoding import punycode

from games.mail.backend import stored_message
from games.mail.failures import Failure
from games.mail.notices import write_notice
from games.mail.relevance import reason_to_skip
from games.models import Mail

logger = logging.getLogger(__name__)

# Longer than a whole SMTP conversation in which every reply takes nearly EMAIL_TIMEOUT.
LEASE = timedelta(minutes=5)
SWEEP_SECONDS = 3
MAILS_A_SWEEP = 200

_RESTING = "mail-server-is-resting"


def send_due() -> None:
    """Send what has waited longest, for about as long as it takes the next sweep to arrive."""
    stop_at = time.monotonic() + SWEEP_SECONDS
    for mail_id in Mail.objects.due().order_by("due_at", "pk").values_list("pk", flat=True)[:MAILS_A_SWEEP]:
        if time.monotonic() > stop_at or cache.get(_RESTING):
            break
        _attempt(mail_id)


def send(mail_id: int) -> None:
    """Send this mail, if it is due and no other worker has it."""
    if not cache.get(_RESTING):
        _attempt(mail_id)


def claim(mail_id: int) -> Mail | None:
    """Only one worker's UPDATE finds the row due. If that worker dies, the row is due again when the lease ends."""
    row = Mail.objects.filter(pk=mail_id)
    if not row.due().update(due_at=timezone.now() + LEASE, attempts=F("attempts") + 1):
        return None
    return row.select_related("recipient", "match").first()


def message_id(mail: Mail) -> str:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    return f"<{mail.uid.hex}@{punycode(domain)}>"


def _attempt(mail_id: int) -> None:
    if not (mail := claim(mail_id)):
        return
    began = time.monotonic()
    try:
        if not (reason := reason_to_skip(mail)):
            _hand_over(_message(mail))
    except Exception as error:
        _record_failure(mail, error, seconds_lost=time.monotonic() - began)
    else:
        _settle(mail, Mail.Status.SKIPPED if reason else Mail.Status.SENT, reason=reason or "", error="")


def _message(mail: Mail) -> EmailMessage:
    if mail.recipient:
        mail.address = mail.recipient.email
    message = stored_message(mail) if mail.kind == Mail.Kind.ACCOUNT else write_notice(mail)
    message.extra_headers |= {"Message-ID": message_id(mail), "Auto-Submitted": "auto-generated"}
    return message


def _hand_over(message: EmailMessage) -> None:
    server = get_connection()
    try:
        server.open()
        server.send_messages([message])
    finally:
        with suppress(OSError):  # a rude goodbye does not undo a mail that the server took
            server.close()


def _record_failure(mail: Mail, error: Exception, seconds_lost: float) -> None:
    failure = Failure.of(error)
    where = "".join(["\n", *traceback.format_tb(error.__traceback__)]) if failure.reason == Mail.Reason.FAULT else ""
    logger.warning("Mail %s was not sent (%s): %s%s", mail.pk, failure.reason.value, failure.error, where)
    facts = {"reason": failure.reason, "error": failure.error}
    if failure.reason == Mail.Reason.REFUSED:
        _settle(mail, Mail.Status.FAILED, **facts)
        return
    if failure.reason == Mail.Reason.SERVER_DOWN:
        # Every other mail would fare the same. A server that hangs gets at most half of a worker's time.
        cache.set(_RESTING, True, max(SWEEP_SECONDS, round(seconds_lost)))
    still_ours = Mail.objects.pending().filter(pk=mail.pk, attempts=mail.attempts)
    still_ours.update(due_at=timezone.now() + failure.wait(mail.attempts), **facts)


def _settle(mail: Mail, status: Mail.Status, **facts: Any) -> None:
    row = Mail.objects.pending().filter(pk=mail.pk)
    row.update(status=status, settled_at=timezone.now(), address=mail.address, content=None, **facts)
