"""The one handler behind the pipe, IMAP, the webhook and the local mailbox."""

from enum import StrEnum

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts.languages import addressing
from games.mail.bounces import record_bounce
from games.mail.replies.addresses import Token, find_token
from games.mail.replies.deciding import Decision, decide
from games.mail.replies.limits import may_answer
from games.mail.replies.reading import Reading, read
from games.matches.locking import locked
from games.matches.outbox import owe_mail
from games.models import Mail, Reply, Seat


class Fate(StrEnum):
    HANDLED = "handled"
    REPEATED = "repeated"
    AUTOMATIC = "automatic"
    IGNORED = "ignored"  # no valid token, or its player is deactivated, suspended or banned
    TOO_LARGE = "too-large"


def receive(raw: bytes, recipient: str = "", sender: str | None = None, *, is_cut_short: bool = False) -> Fate:
    """`recipient` and `sender` are the envelope's, where known. If this raises, nothing has changed: try again."""
    reading = read(raw, is_cut_short=is_cut_short)
    if reading.is_automatic or sender in ("", "<>"):
        if reading.bounce:
            record_bounce(reading.bounce.message_id, reading.bounce.status)
        return Fate.AUTOMATIC
    found = find_token([recipient, *reading.recipients])
    fate = _handle(reading, *found) if found else Fate.IGNORED
    return Fate.TOO_LARGE if reading.is_too_large else fate


@transaction.atomic
def _handle(reading: Reading, token: Token, seat: Seat) -> Fate:
    """The move, the record of this mail and the answer commit together. The lock makes a second copy wait for that."""
    match = locked(seat.match_id)
    held = match.seats.filter(pk=seat.pk, user=seat.user_id).first()
    if held is None or not held.user.is_admitted:
        return Fate.IGNORED
    if held.replies.filter(fingerprint=reading.fingerprint).exists():
        return Fate.REPEATED
    is_theirs = _is_from_holder(reading, held)
    with addressing(held.user):
        decision = decide(reading, token, held) if is_theirs else Decision(Reply.Outcome.STRANGER)
    answer = owe_mail(Mail.Kind.ANSWER, match, held.user_id) if may_answer(held, decision.outcome) else None
    held.replies.create(
        fingerprint=reading.fingerprint,
        message_id=reading.message_id if is_theirs else "",
        command=decision.command,
        outcome=decision.outcome,
        reason=decision.reason,
        answer=answer,
    )
    return Fate.HANDLED


def _is_from_holder(reading: Reading, seat: Seat) -> bool:
    confirmed = EmailAddress.objects.filter(user=seat.user_id, verified=True)
    return not reading.is_forged and confirmed.filter(email__iexact=reading.sender).exists()
