"""A vacation pauses a player's clocks in every match."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.vacation import vacation_changed
from games.matches.clocks import seat_clock
from games.matches.clocks.outages import fairly, show_change
from games.matches.outbox import owe_mail
from games.models import Mail, Match


@receiver(vacation_changed)
def follow_vacation(user: User, is_used_up: bool, **kwargs: Any) -> list[str]:
    """Answers with a sentence for each clock that it was too late to pause."""
    live = user.seats.filter(match__status__in=[Match.Status.OPEN, Match.Status.RUNNING], has_resigned=False)
    too_late = _("Your time in %(match)s had already run out, and a vacation does not bring it back. Move there now.")
    cautions = []
    # Every live match is locked, in one order: a move made meanwhile either is seen here, or sees the vacation.
    for match_id in live.order_by("match_id").values_list("match_id", flat=True):
        with fairly(match_id) as (match, now):
            if seat := match.seats.filter(user=user, counts_from__isnull=False).first():
                (seat_clock.pause if user.is_on_vacation else seat_clock.release)(seat, now)
                seat.save(update_fields=seat_clock.COLUMNS)
                if user.is_on_vacation and not seat.paused_at:
                    cautions.append(too_late % {"match": match})
            show_change(match)
    # One mail tells of it, in the thread of the match that can wait least.
    if is_used_up and (most_urgent := live.order_by(F("enforce_at").asc(nulls_last=True), "pk").first()):
        owe_mail(Mail.Kind.VACATION, most_urgent.match, user.pk)
    return cautions
