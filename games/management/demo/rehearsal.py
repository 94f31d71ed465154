"""Plays a game of any kind to its end, plausibly enough to look at: it takes points, and keeps a board together."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from games.engine import PASS, Game, Move
from games.tables import Table

CANDIDATES = 6

Space = tuple[int, int]


@dataclass(frozen=True)
class Turn:
    position: int
    moves: list[Move]


def rehearse(game: Game, table: Table, chance: random.Random, passes_at: int | None = None) -> Iterator[Turn]:
    """In the turn of that number the player passes, if they may."""
    used, numbers = set[Space](), count()
    while waited_for := game.waiting_for():
        position, ahead = waited_for[0], game
        moves: list[Move] = []
        if next(numbers) == passes_at and PASS in game.legal_moves(position):
            moves, ahead = [PASS], game.preview(position, [PASS])
        while choices := ahead.legal_moves(position):
            shortlist = sorted(choices, key=lambda move: _looks(move, used) + 2 * chance.random())[-CANDIDATES:]
            # Among equals `max` takes the first, so the best-looking comes first.
            previews = [(move, game.preview(position, [*moves, move])) for move in reversed(shortlist)]
            move, ahead = max(previews, key=lambda preview: _lead(preview[1], position, table))
            moves.append(move)
        used |= {space for move in moves if (space := _space(move))}
        yield Turn(position, moves)
        game = game.after(position, moves)


def _lead(game: Game, position: int, table: Table) -> int:
    """Its own points count double, so that it would rather score than spoil."""
    scores = table.standings(game.view(position))
    return 3 * scores[position] - sum(scores)


def _looks(move: Move, used: set[Space]) -> float:
    """A hint from a move's shape alone. Playing beats passing, and a space among others beats one far out."""
    if not (space := _space(move)):
        return 0 if move["do"] == "pass" else 0.3
    if "feature" in move:  # pieces that go into a field never come back
        return -1.2 if str(move["feature"]).startswith("field") else 1
    x, y = space
    neighbours = sum((x + across, y + down) in used for across in (-1, 0, 1) for down in (-1, 0, 1))
    return neighbours - (x * x + 2 * y * y) / 8


def _space(move: Move) -> Space | None:
    return (move["x"], move["y"]) if "x" in move and "y" in move else None
