from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.matches.notices import owe_mail
from games.models import Mail, Seat

SILENCES = (timedelta(days=1), timedelta(days=3))
SEATS_A_SWEEP = 500


def next_reminder(waiting_since: datetime, *, after: datetime) -> datetime | None:
    return next((waiting_since + silence for silence in SILENCES if waiting_since + silence > after), None)


def queue_due_reminders() -> None:
    """Two reminders that both fell due while the site was down become one."""
    now = timezone.now()
    for seat in Seat.objects.filter(remind_at__lte=now).select_related("match").order_by("remind_at")[:SEATS_A_SWEEP]:
        following = seat.waiting_since and next_reminder(seat.waiting_since, after=now)
        with transaction.atomic():
            # Only one of two sweeps, or of a sweep and a move, finds the row as it was read.
            if Seat.objects.filter(pk=seat.pk, remind_at=seat.remind_at).update(remind_at=following):
                owe_mail(Mail.Kind.REMINDER, seat.match, seat.user_id, seat.question)
