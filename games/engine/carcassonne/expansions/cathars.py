"""The Cathars: a besieged city is worth less to its knights, who may flee, and double to farmers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from games.engine.carcassonne.expansion import Expansion, Rate
from games.engine.carcassonne.features import Feature
from games.engine.carcassonne.pieces import Piece
from games.engine.carcassonne.steps import Phase, Question
from games.engine.moves import Move
from games.engine.reasons import Reason

if TYPE_CHECKING:
    from games.engine.carcassonne.game import Carcassonne


BESIEGED: Final = "besieged"


def _has_way_out(game: Carcassonne, knight: Piece) -> bool:
    """A monastery lies on one of the 8 spaces around one of the city's besieged tiles."""
    return any(
        segment.kind == "monastery"
        for site in game.board.features.of(knight.site).sites
        if BESIEGED in site.segment.marks
        for laid in game.board.tiles_around(site.space)
        for segment in laid.face.land
    )


class Escape(Question):
    """The active seat may take one of its knights home from a besieged city that has a way out."""

    phase = Phase.CLOSING
    verb = "escape"
    shape = {"x": int, "y": int, "feature": str, "piece": str}
    is_optional = True

    def choices(self, game: Carcassonne) -> Iterator[Move]:
        for piece in game.pieces.standing:
            if piece.seat == game.active and piece.is_knight and _has_way_out(game, piece):
                yield {"do": "escape", **piece.site.address(), "piece": piece.kind.name}

    def answer(self, game: Carcassonne, move: Move) -> None:
        knight = game.knight_named(game.active, move)
        if not _has_way_out(game, knight):
            raise Reason.NO_WAY_OUT.error()
        game.record("escaped", **knight.as_json())
        game.evict([knight], "escape")


class Cathars(Expansion):
    name = "cathars"
    steps = (Escape(),)

    def rate_per_tile(self, feature: Feature, rate: Rate) -> Rate:
        """A siege costs a complete city a point a tile, down to 1, and makes an incomplete one worthless."""
        if not feature.has(BESIEGED):
            return rate
        return rate.changed_by(BESIEGED, max(rate.points - 1, 1) if feature.is_complete else 0)

    def rate_per_city(self, city: Feature, own_pieces: list[Piece], rate: Rate) -> Rate:
        return rate.changed_by(BESIEGED, rate.points * 2) if city.has(BESIEGED) else rate
