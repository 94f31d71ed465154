"""Putting a piece on the tile just laid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from games.engine.carcassonne.features import Site
from games.engine.carcassonne.pieces import Piece, PieceKind
from games.engine.carcassonne.steps import Phase, Question
from games.engine.carcassonne.tiles import Space
from games.engine.moves import Move
from games.engine.reasons import Reason

if TYPE_CHECKING:
    from games.engine.carcassonne.game import Carcassonne


class Deploy(Question):
    phase = Phase.DEPLOY
    verb = "deploy"
    shape = {"piece": str, "x": int, "y": int, "feature": str}
    is_optional = True

    def __init__(self, alternatives: Iterable[Question]) -> None:
        self.alternatives = tuple(alternatives)

    def choices(self, game: Carcassonne) -> Iterator[Move]:
        for kind in game.pieces.ready(game.active):
            for laid in game.board.tiles.values() if _reaches_older_tiles(game, kind) else (game.board.newest,):
                if _objection_to_tile(game, laid.space):
                    continue
                x, y = laid.space
                for site in laid.sites:
                    if not kind.objection(game, site) and not _was_scored(game, site):
                        yield {"do": "deploy", "piece": kind.name, "x": x, "y": y, "feature": site.segment.id}

    def answer(self, game: Carcassonne, move: Move) -> None:
        kind = game.pieces.kind_named(move["piece"])
        site = game.board.site_named(move)
        if site.space != game.board.newest.space and not _reaches_older_tiles(game, kind):
            raise Reason.NOT_NEW_TILE.error()
        if reason := _objection_to_tile(game, site.space) or kind.objection(game, site):
            raise reason.error()
        if _was_scored(game, site):
            raise Reason.FEATURE_COMPLETE.error()
        game.pieces.take(game.active, kind)
        piece = Piece(game.active, kind, site)
        game.stand(piece)
        game.record("deployed", **piece.as_json())


def _reaches_older_tiles(game: Carcassonne, kind: PieceKind) -> bool:
    """Only a follower ever does."""
    return kind.strength > 0 and any(expansion.opens_board(game) for expansion in game.expansions)


def _objection_to_tile(game: Carcassonne, space: Space) -> Reason | None:
    for expansion in game.expansions:
        if reason := expansion.deploying_objection(game, space):
            return reason
    return None


def _was_scored(game: Carcassonne, site: Site) -> bool:
    """An earlier tile completed its feature. One that the new tile has just completed is still open to pieces."""
    features = game.board.features
    return features.is_complete(site) and all(feature.id != features.ids[site.number] for feature in game.completed)
