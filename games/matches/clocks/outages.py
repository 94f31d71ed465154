"""Time in which no worker ran is nobody's fault. Each match remembers how much of it has been given back."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet, Subquery
from django.utils import timezone

from games.matches.clocks import seat_clock
from games.matches.locking import locked
from games.models import Heartbeat, Match, Outage
from games.models.prepared import Prepared

LONGEST_GAP = timedelta(minutes=5)
# Sweeps are seconds apart; there is no need for each of them to write.
BEAT = timedelta(seconds=10)


def beat() -> None:
    now = timezone.now()
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"seen_at": now})[0].seen_at
    if now - last < BEAT:
        return
    with transaction.atomic():
        # Of two workers that start together, one finds the row as it was read.
        if Heartbeat.objects.filter(seen_at=last).update(seen_at=now) and now - last > LONGEST_GAP:
            Outage.objects.create(began_at=last, ended_at=now)


def give_back(match: Match, now: datetime) -> None:
    """Give a locked match's clocks the outages that they are still owed, one that has not ended included."""
    # The heartbeat is read first: an outage that ends between the two queries is then seen twice, not never.
    last, last_outage_ended = _heartbeat.first() or (None, None)
    gaps = []
    if last_outage_ended and last_outage_ended > match.given_back_until:
        gaps = list(Outage.objects.filter(ended_at__gt=match.given_back_until).values_list("began_at", "ended_at"))
    if last and now - last > LONGEST_GAP:
        gaps.append((last, now))
    if not gaps:
        return
    seats = list(match.seats.filter(counts_from__isnull=False))
    for start, end in gaps:
        for seat in seats:
            seat_clock.give_back(seat, max(start, match.given_back_until), end)
        match.given_back_until = max(end, match.given_back_until)
    match.seats.bulk_update(seats, seat_clock.COLUMNS)
    show_change(match)


@Prepared
def _heartbeat() -> QuerySet[Heartbeat, tuple[datetime, datetime | None]]:
    """With the end of the last outage, which spares nearly every move a second query."""
    return Heartbeat.objects.values_list(
        "seen_at", Subquery(Outage.objects.order_by("-ended_at").values("ended_at")[:1])
    )


def show_change(match: Match) -> None:
    """Open pages update. It was no move, so the time of the match's last change stays."""
    match.version += 1
    match.save(update_fields=["given_back_until", "version"])


@contextmanager
def fairly(match_id: int) -> Iterator[tuple[Match, datetime]]:
    """The match, locked and owed no time, and the present. Nothing reads a clock to act on it but through this."""
    with transaction.atomic():
        match, now = locked(match_id), timezone.now()
        give_back(match, now)
        yield match, now
