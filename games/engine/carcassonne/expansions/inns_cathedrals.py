"""Inns & Cathedrals: all or nothing for roads and cities, and a follower that counts twice."""

from typing import Final

from games.engine.carcassonne.expansion import Expansion, Rate
from games.engine.carcassonne.features import Feature
from games.engine.carcassonne.pieces import PieceKind

BIG: Final = PieceKind("big", per_seat=1, strength=2)


class InnsAndCathedrals(Expansion):
    name = "inns-cathedrals"
    pieces = (BIG,)

    def rate_per_tile(self, feature: Feature, rate: Rate) -> Rate:
        """An inn or a cathedral adds a point a tile to a complete feature, and makes an incomplete one worthless."""
        for mark in ("inn", "cathedral"):
            if feature.has(mark):
                return rate.changed_by(mark, rate.points + 1 if feature.is_complete else 0)
        return rate
