from dataclasses import dataclass, replace
from typing import Self

from games.engine.carcassonne.tiles import TileKind
from games.engine.chance import shuffled


@dataclass(slots=True)
class Pile:
    """The tiles still to be drawn. Their order is the game's only secret."""

    tiles: list[TileKind]  # top first
    seed: str | None  # None under a deal, when nothing is shuffled
    aside: tuple[TileKind, ...] = ()  # drawn too early, and waiting to come back
    is_shuffle_due: bool = False

    def copy(self) -> Self:
        return replace(self, tiles=self.tiles.copy())

    def draw(self) -> TileKind:
        if self.is_shuffle_due and self.seed is not None:
            self.tiles = shuffled(self.seed, f"pile of {len(self.tiles)}", self.tiles)
        self.is_shuffle_due = False
        return self.tiles.pop(0)

    def shuffle_aside_in(self) -> None:
        """The shuffle itself waits for the next draw, so the rest of this turn does not touch chance."""
        self.tiles += self.aside
        self.aside = ()
        self.is_shuffle_due = True
