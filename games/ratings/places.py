from collections.abc import Sequence

from games.engine import RESIGNATION
from games.models import Match, Seat


def places(match: Match, seats: Sequence[Seat] = ()) -> dict[int, int]:
    """Each player's place in a finished match, by user id. Equals share a place, and the next one is left out."""
    seats, leavers = seats or list(match.seats.all()), []
    if any(seat.has_resigned for seat in seats):
        leavers = list(match.moves.standing().filter(data__do=RESIGNATION["do"]).values_list("seat_id", flat=True))
    is_draw = not any(seat.is_winner for seat in seats)

    def merit(seat: Seat) -> tuple[int, int]:
        if seat.pk in leavers:
            return 0, leavers.index(seat.pk)
        return (2, 0) if seat.is_winner or is_draw else (1, seat.score)

    return {seat.user_id: 1 + sum(merit(other) > merit(seat) for other in seats) for seat in seats}
