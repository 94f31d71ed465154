from django.utils.translation import gettext as _

from games.matches.clocks import seat_clock
from games.matches.errors import Refused
from games.matches.locking import changing
from games.matches.notices import owe_mail
from games.models import Mail, Match


def annul(match: Match) -> None:
    """Strike a match out, at any stage: it keeps its moves, but waits for nobody and has no winner."""
    with changing(match.pk) as match:
        if match.status in (Match.Status.ANNULLED, Match.Status.CANCELLED):
            raise Refused(_("This match has already been called off."))
        match.seats.update(is_winner=False)
        close(match, Match.Status.ANNULLED)


def close(match: Match, status: Match.Status, *, unannounced_to: int | None = None) -> None:
    """End a locked match, and tell its players how it ended."""
    match.status = status
    match.ended_at = match.changed_at
    match.seats.update(waiting_since=None, **seat_clock.STOPPED)
    match.invitations.all().delete()
    for user_id in match.seats.values_list("user_id", flat=True):
        if user_id != unannounced_to:
            owe_mail(Mail.Kind.RESULT, match, user_id)
