"""Claim, check, send, mark. A crash may repeat a mail, under the same Message-ID; it never loses one."""

import logging
import time
import traceback
from contextlib import suppress
from datetime import timedelta

from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import MAIL_SETTINGS, User
from games.mail.backend import stored_message
from games.mail.bounces import pause_address
from games.mail.by_address import write_invitation
from games.mail.composing import write_notice
from games.mail.digest import gather, weed, write_digest
from games.mail.failures import Failure
from games.mail.holds import Hold, belongs_in_digest, hold_for, retime
from games.mail.kinds import Haste, haste_of
from games.mail.message import PlayerMessage, message_id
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
    if not row.due().update(due_at=timezone.now() + LEASE, attempts=F("attempts") + 1, reason=""):
        return None
    return row.select_related("recipient", "match").first()


def _attempt(mail_id: int) -> None:
    if not (mail := claim(mail_id)):
        return
    began = time.monotonic()
    try:
        with timezone.override(mail.recipient.zone if mail.recipient else None):
            _dispatch(mail)
    except Exception as error:
        _record_failure(mail, error, seconds_lost=time.monotonic() - began)


def _dispatch(mail: Mail) -> None:
    if reason := reason_to_skip(mail):
        _settle(mail, Mail.Status.SKIPPED, reason=reason)
    elif hold := hold_for(mail):
        _hold(mail, hold)
    elif belongs_in_digest(mail):
        gather(mail)
    elif message := _message(mail):
        # Stored first, because a bounce may be reported before the row is settled.
        [mail.address] = message.to
        _still_ours(mail).update(address=mail.address)
        automatic = "auto-replied" if mail.recipient and haste_of(mail) is Haste.ANSWER else "auto-generated"
        message.extra_headers |= {"Message-ID": message_id(mail), "Auto-Submitted": automatic}
        _hand_over(message)
        with transaction.atomic():  # a mail that a crash repeats shows its chat again
            _settle(mail, Mail.Status.SENT)
            for excerpt in message.excerpts if isinstance(message, PlayerMessage) else []:
                excerpt.mark_mailed()
    else:
        _settle(mail, Mail.Status.SKIPPED, reason=Mail.Reason.OUTDATED)


def _message(mail: Mail) -> EmailMessage | None:
    """None for a digest of which nothing is left."""
    if mail.kind == Mail.Kind.BY_ADDRESS:
        return write_invitation(mail)
    if mail.recipient is None:
        return stored_message(mail)
    if mail.kind != Mail.Kind.DIGEST:
        return write_notice(mail)
    return write_digest(mail.recipient, rows) if (rows := weed(mail)) else None


def _hold(mail: Mail, hold: Hold) -> None:
    assert mail.recipient
    _still_ours(mail).update(due_at=hold.until, reason=hold.reason, attempts=mail.attempts - 1)
    # Settings that were saved while the row was claimed have re-timed every held row but this one.
    as_judged = {name: getattr(mail.recipient, name) for name in MAIL_SETTINGS}
    if not User.objects.filter(pk=mail.recipient.pk, **as_judged).exists():
        retime(mail.recipient)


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
        with transaction.atomic():
            if _settle(mail, Mail.Status.FAILED, **facts) and failure.blames_address:
                pause_address(mail)
        return
    if failure.reason == Mail.Reason.SERVER_DOWN:
        # Every other mail would fare the same. A server that hangs gets at most half of a worker's time.
        cache.set(_RESTING, True, max(SWEEP_SECONDS, round(seconds_lost)))
    _still_ours(mail).update(due_at=timezone.now() + failure.wait(mail.attempts), **facts)


def _still_ours(mail: Mail) -> QuerySet[Mail]:
    return Mail.objects.pending().filter(pk=mail.pk, attempts=mail.attempts)


def _settle(mail: Mail, status: Mail.Status, reason: str = "", error: str = "") -> bool:
    mail.status = status
    # Only an answer holds words or links. What a notice holds is needed to send it again.
    content = {"content": None} if haste_of(mail) is Haste.ANSWER else {}
    row = Mail.objects.pending().filter(pk=mail.pk)
    return bool(row.update(status=status, settled_at=timezone.now(), reason=reason, error=error, **content))
