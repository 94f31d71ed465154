"""A vacation pauses a player's clocks in every match."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.vacation import vacation_changed
from games.matches.clocks import seat_clock
from games.matches.clocks.outages import fairly, show_change
from games.matches.notices import nudge_worker
from games.models import Mail, Match


@receiver(vacation_changed)
def follow_vacation(user: User, is_used_up: bool, **kwargs: Any) -> None:
    # Every live match is locked, in one order: a move made meanwhile either is seen here, or sees the vacation.
    live = user.seats.filter(match__status__in=[Match.Status.OPEN, Match.Status.RUNNING], has_resigned=False)
    for match_id in live.order_by("match_id").values_list("match_id", flat=True):
        with fairly(match_id) as (match, now):
            if seat := match.seats.filter(user=user, counts_from__isnull=False).first():
                (seat_clock.pause if user.is_on_vacation else seat_clock.resume)(seat, now)
                seat.save(update_fields=seat_clock.COLUMNS)
            show_change(match)
    if is_used_up:
        nudge_worker(Mail.objects.create(kind=Mail.Kind.VACATION, recipient=user))
