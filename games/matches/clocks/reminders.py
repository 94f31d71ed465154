"""A reminder part-way and a last warning. Sending one clears its column, so each is sent once."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.matches.clocks import seat_clock
from games.matches.clocks.outages import fairly
from games.matches.outbox import owe_mail
from games.models import Mail, Seat


def due_a_reminder() -> QuerySet[Seat]:
    now = timezone.now()
    return Seat.objects.filter(Q(remind_at__lte=now) | Q(warn_at__lte=now), paused_at=None)


def remind(seat: Seat) -> None:
    """If both are due, the warning says it all."""
    with fairly(seat.match_id) as (match, now):
        if not (due := due_a_reminder().filter(pk=seat.pk).first()):
            return
        if due.warn_at and due.warn_at <= now:
            kind, due.remind_at, due.warn_at = Mail.Kind.WARNING, None, None
        else:
            kind, due.remind_at = Mail.Kind.REMINDER, seat_clock.next_reminder(due, now)
        due.save(update_fields=["remind_at", "warn_at"])
        owe_mail(kind, match, due.user_id, due.question)
