from abc import ABC, abstractmethod
from collections.abc import Collection

from games.engine import Json, Move


class StandIn(ABC):
    """Answers small questions for an absent player. It is given the seat's view and legal moves, and nothing else."""

    @abstractmethod
    def reaction(self, seat: int, view: Json, moves: list[Move]) -> Move | None:
        """A harmless answer, unless the question is a real turn."""

    @abstractmethod
    def follow(self, orders: Collection[str], seat: int, view: Json, moves: list[Move]) -> Move | None:
        """The answer that these standing orders give, if they cover the question."""
