"""Standing orders: small questions that a player leaves to the site."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from games import bots
from games.matches.errors import Refused
from games.matches.locking import changing, locked
from games.matches.playing import check_takes_moves, play_locked, still_held
from games.matches.snapshot import rebuild
from games.models import Move, Seat


@transaction.atomic
def set_orders(seat: Seat, orders: Iterable[str]) -> None:
    """Replace the seat's orders. They are private: the match gets a new version only if they answer a question now."""
    match, orders = locked(seat.match_id), sorted(set(orders))
    check_takes_moves(match)
    if not set(orders) <= set(match.table.standing_orders(match.options)):
        raise Refused(_("This match has no such standing order."))
    seat = still_held(match, seat)
    seat.orders = orders
    seat.save(update_fields=["orders"])
    if move := bots.ordered_move(rebuild(match), seat.position, orders):
        with changing(match.pk) as match:
            play_locked(match, seat, [move], seat.question, Move.Source.ORDER)
