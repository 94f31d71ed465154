"""The way of a move. Whatever door it comes through, it ends up here."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games import engine
from games.matches.errors import AlreadyPlayed, Refused, Stale
from games.matches.locking import changing
from games.matches.progress import record_progress
from games.matches.replay import rebuild
from games.models import Match, Move, Seat


def submit(seat: Seat, question: int, moves: Sequence[engine.Move], source: str = Move.Source.PAGE) -> None:
    """Answer the seat's open question with one or more moves: all are stored, or `Refused` is raised and none is."""
    with changing(seat.match_id) as match:
        seat = match.seats.get(pk=seat.pk)
        _check_is_open(match, seat, question, moves)
        _play(match, seat, moves, question, source)


def resign(seat: Seat, source: str = Move.Source.PAGE) -> None:
    """Resigning answers no question, so it is never stale."""
    with changing(seat.match_id) as match:
        if not match.is_running:
            raise Refused(_("This match is not in play."))
        _play(match, match.seats.get(pk=seat.pk), [{"do": "resign"}], None, source)


def _check_is_open(match: Match, seat: Seat, question: int, moves: Sequence[engine.Move]) -> None:
    if not moves:
        raise Refused(_("Choose a move first."))
    if seat.is_waited_for and question == seat.question:
        return
    if list(moves) == list(seat.moves.standing().filter(question=question).values_list("data", flat=True)):
        raise AlreadyPlayed(_("That move has already been played."))
    if not match.is_running:
        raise Stale(_("This match is not in play."))
    raise Stale(_("The table had moved on, so that move was not played. This is how it stands now."))


def _play(match: Match, seat: Seat, moves: Sequence[engine.Move], question: int | None, source: str) -> None:
    before = rebuild(match)
    try:
        game = before.after(seat.position, moves)
    except engine.IllegalMove as refusal:
        raise Refused(match.table.explain(refusal)) from refusal
    seats = list(match.seats.all())
    first_number = match.moves.standing().count() + 1
    Move.objects.bulk_create(
        Move(
            match=match,
            number=number,
            seat=seats[played.seat],
            question=None if played.is_forced else question,
            data=played.move,
            source=Move.Source.FORCED if played.is_forced else source,
        )
        for number, played in enumerate(game.last_played, first_number)
    )
    record_progress(match, game, mover=seat)
