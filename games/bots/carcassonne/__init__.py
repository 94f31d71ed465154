"""Carcassonne's moves for a player who left standing orders or ran out of time. Its opponents begin in `bot`."""

from collections.abc import Collection

from games.bots.carcassonne.dragon import step_away
from games.bots.carcassonne.reinforcing import could_change_who_scores
from games.bots.stand_in import StandIn
from games.engine import PASS, Json, Move


class CarcassonneStandIn(StandIn):
    def reaction(self, seat: int, view: Json, moves: list[Move]) -> Move | None:
        if view["step"] == "dragon":
            return step_away(seat, view, moves)
        return dict(PASS) if PASS in moves else None

    def follow(self, orders: Collection[str], seat: int, view: Json, moves: list[Move]) -> Move | None:
        """An order is named after the step that it covers."""
        if view["step"] not in orders or (view["step"] == "reinforce" and could_change_who_scores(seat, view)):
            return None
        return self.reaction(seat, view, moves)
