"""The way of a move. Whatever door it comes through, it ends up here."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games import bots, engine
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
        play_locked(match, seat, moves, question, source)


def resign(seat: Seat, source: str = Move.Source.PAGE) -> None:
    """Resigning answers no question, so it is never stale."""
    with changing(seat.match_id) as match:
        if not match.is_running:
            raise Refused(_("This match is not in play."))
        play_locked(match, match.seats.get(pk=seat.pk), [{"do": "resign"}], None, source)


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


def play_locked(match: Match, seat: Seat, moves: Sequence[engine.Move], question: int | None, source: str) -> None:
    """Play for a seat, and on until someone must really decide. The caller holds `changing(match.pk)`."""
    seats = list(match.seats.all())
    try:
        game = rebuild(match).after(seat.position, moves)
    except engine.IllegalMove as refusal:
        raise Refused(match.table.explain(refusal)) from refusal
    rows = _rows(game, seats, question, source)
    while ordered := _ordered_move(game, seats):
        position, move = ordered
        game = game.after(position, [move])
        rows += _rows(game, seats, None, Move.Source.ORDER)
    for number, row in enumerate(rows, match.moves.standing().count() + 1):
        row.number = number
    Move.objects.bulk_create(rows)
    record_progress(match, game, mover=seat)


def _ordered_move(game: engine.Game, seats: list[Seat]) -> tuple[int, engine.Move] | None:
    for position in game.waiting_for():
        if move := bots.ordered_move(game, position, seats[position].orders):
            return position, move
    return None


def _rows(game: engine.Game, seats: list[Seat], question: int | None, source: str) -> list[Move]:
    return [
        Move(
            match_id=seats[played.seat].match_id,
            seat=seats[played.seat],
            question=None if played.is_forced else question,
            data=played.move,
            source=Move.Source.FORCED if played.is_forced else source,
        )
        for played in game.last_played
    ]
