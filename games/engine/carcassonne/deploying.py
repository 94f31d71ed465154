"""Putting a piece on the tile just laid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from games.engine.carcassonne.features import Site
from games.engine.carcassonne.pieces import Piece, PieceKind
from games.engine.carcassonne.steps import Phase, Question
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
        kinds = game.pieces.ready(game.active)
        if not kinds:
            return
        for laid in game.board.tiles.values() if _is_board_open(game) else (game.board.newest,):
            for site in laid.sites:
                for kind in kinds:
                    if not _objection(game, kind, site):
                        yield {"do": "deploy", "piece": kind.name, **site.address()}

    def answer(self, game: Carcassonne, move: Move) -> None:
        kind = game.pieces.kind_named(move["piece"])
        site = game.board.site_named(move)
        if reason := _objection(game, kind, site):
            raise reason.error()
        game.pieces.take(game.active, kind)
        piece = Piece(game.active, kind, site)
        game.pieces.standing.append(piece)
        game.record("deployed", **piece.as_json())


def _is_board_open(game: Carcassonne) -> bool:
    return any(expansion.opens_board(game) for expansion in game.expansions)


def _objection(game: Carcassonne, kind: PieceKind, site: Site) -> Reason | None:
    if site.space != game.board.newest.space:
        if not kind.strength or not _is_board_open(game):
            return Reason.NOT_NEW_TILE
        if game.board.features.is_complete(site) and not game.has_just_completed(site):
            return Reason.FEATURE_COMPLETE
    for expansion in game.expansions:
        if reason := expansion.deploying_objection(game, site.space):
            return reason
    return kind.objection(game, site)
