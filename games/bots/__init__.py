"""Chooses moves for a seat, from what that seat may know."""

from collections.abc import Collection

from games.bots.carcassonne import CarcassonneStandIn
from games.bots.stand_in import StandIn
from games.engine import Game, Move

__all__ = ["STAND_INS", "StandIn", "ordered_move", "reaction_on_timeout"]

# A game without reactions or standing orders needs no entry.
STAND_INS: dict[str, StandIn] = {"carcassonne": CarcassonneStandIn()}


def reaction_on_timeout(game: Game, seat: int) -> Move | None:
    """The move to make for a seat that ran out of time on a mere reaction; None if it owes a real turn."""
    stand_in, moves = STAND_INS.get(game.name), game.legal_moves(seat)
    return stand_in.reaction(seat, game.view(seat), moves) if stand_in and moves else None


def ordered_move(game: Game, seat: int, orders: Collection[str]) -> Move | None:
    """The move that the seat's standing orders make for it; None if it must be asked."""
    stand_in, moves = STAND_INS.get(game.name), orders and game.legal_moves(seat)
    return stand_in.follow(orders, seat, game.view(seat), moves) if stand_in and moves else None
