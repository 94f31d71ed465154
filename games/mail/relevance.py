"""Whether a mail is still worth sending. The world may have moved on since its row was written."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import Q

from accounts.models import User
from games.models import Invitation, Mail, Seat

# RFC 2606 keeps this name from ever existing. Demo accounts live under it.
NOWHERE = ".invalid"


def reason_to_skip(mail: Mail) -> Mail.Reason | None:
    user = mail.recipient
    if settings.HAS_MAIL_SERVER and (user.email if user else mail.address).lower().endswith(NOWHERE):
        return Mail.Reason.NO_ADDRESS
    if user is None:
        return None
    if not is_still_true(mail):
        return Mail.Reason.OUTDATED
    if not user.is_active:
        return Mail.Reason.INACTIVE
    if not user.wants(mail.kind):
        return Mail.Reason.UNWANTED
    if not EmailAddress.objects.filter(user=user, email=user.email.lower(), verified=True).exists():
        return Mail.Reason.NO_ADDRESS
    return Mail.Reason.REDUNDANT if _is_said_by_another(mail, user) else None


def is_still_true(mail: Mail) -> bool:
    whose = Q(match=mail.match_id, user=mail.recipient_id)
    match mail.kind:
        case Mail.Kind.INVITATION:
            return Invitation.objects.filter(whose, is_declined=False).exists()
        case Mail.Kind.TURN | Mail.Kind.REMINDER:
            return Seat.objects.filter(whose, Q(question=mail.question), waiting_since__isnull=False).exists()
    return Seat.objects.filter(whose).exists()


def _is_said_by_another(mail: Mail, user: User) -> bool:
    """After an outage, several rows about one thing are due together. They would all read alike."""
    others = Mail.objects.filter(Q(match=mail.match_id, question=mail.question), recipient=user)
    if others.filter(kind=mail.kind, pk__gt=mail.pk).exists():
        return True
    if mail.kind != Mail.Kind.REMINDER or not user.wants(Mail.Kind.TURN):
        return False
    was_not_out_yet = Q(status=Mail.Status.PENDING) | Q(status=Mail.Status.SENT, settled_at__gte=mail.created_at)
    return others.filter(was_not_out_yet, kind=Mail.Kind.TURN).exists()
