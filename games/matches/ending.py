from django.utils.translation import gettext as _

from games import engine, ratings
from games.matches.clocks import seat_clock
from games.matches.errors import Refused
from games.matches.interventions import note
from games.matches.locking import changing
from games.matches.outbox import owe_mail
from games.matches.repair.stamps import check_unchanged, repairing
from games.matches.replay import rebuild
from games.models import Intervention, Mail, Match


def end_now(match: Match, reason: str = "", seen: str | None = None) -> None:
    """Finish a match as it stands. No move is added, so its log still replays, to a game that is not over."""
    with repairing(match, seen) as match:
        match.is_cut_short = True
        match.seats.filter(position__in=leaders(match, rebuild(match))).update(is_winner=True)
        note(match, Intervention.Kind.END, reason=reason)
        close(match, Match.Status.FINISHED)


def leaders(match: Match, game: engine.Game) -> list[int]:
    """Who would win if the match ended now. If all who still play are level, nobody does."""
    standings, playing = match.table.standings(game.view(None)), game.seats_playing()
    best = max(standings[position] for position in playing)
    ahead = [position for position in playing if standings[position] == best]
    return [] if ahead == playing else ahead


def annul(match: Match, reason: str = "", seen: str | None = None) -> None:
    """Strike a match out, at any stage: it keeps its moves, but waits for nobody, and has no winner and no lapse."""
    with changing(match.pk) as match:
        if match.status in (Match.Status.ANNULLED, Match.Status.CANCELLED):
            raise Refused(_("This match has already been called off."))
        check_unchanged(match, seen, moves_matter=False)
        note(match, Intervention.Kind.ANNUL, reason=reason)
        match.seats.update(is_winner=False, lapse="")
        close(match, Match.Status.ANNULLED)


def close(match: Match, status: Match.Status, *, unannounced_to: int | None = None) -> None:
    """End a locked match, and tell its players how it ended."""
    match.status = status
    match.pause = ""
    match.ended_at = match.changed_at
    match.seats.update(waiting_since=None, **seat_clock.STOPPED)
    match.invitations.all().delete()
    if status == Match.Status.FINISHED:
        ratings.count(match)
    else:
        ratings.take_back(match)
    for user_id in match.seats.values_list("user_id", flat=True):
        if user_id != unannounced_to:
            owe_mail(Mail.Kind.RESULT, match, user_id)
