"""Keeps the derived columns true to the game: scores, who is waited for, and whether it is over."""

from games import engine
from games.matches.ending import close
from games.matches.notices import owe_mail
from games.matches.reminders import next_reminder
from games.models import Mail, Match, Seat

DERIVED = ["question", "waiting_since", "remind_at", "score", "has_resigned", "is_winner"]


def record_progress(match: Match, game: engine.Game, mover: Seat | None = None) -> None:
    view = game.view(None)
    waited_for = game.waiting_for()
    scores = match.table.standings(view)
    for seat in match.seats.all():
        seat.score = scores[seat.position]
        seat.has_resigned = seat.position in view["resigned"]
        seat.is_winner = seat.position in (view["winners"] or [])
        if seat.position not in waited_for:
            seat.waiting_since = seat.remind_at = None
        elif seat == mover:
            _ask(match, seat)  # still at the table, so no mail
        elif not seat.is_waited_for:
            _ask(match, seat)
            owe_mail(Mail.Kind.TURN, match, seat.user_id, seat.question)
        seat.save(update_fields=DERIVED)
    if view["winners"] is not None:
        close(match, Match.Status.FINISHED)


def _ask(match: Match, seat: Seat) -> None:
    seat.question += 1
    seat.waiting_since = match.changed_at
    seat.remind_at = next_reminder(match.changed_at, after=match.changed_at)
