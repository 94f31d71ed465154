"""Tries each promising move on the same samples, and lets sound play finish the round on both sides."""

from collections.abc import Callable
from math import ceil, log2
from typing import Final

from games.bots.gwent.judgement import best_move
from games.bots.gwent.prospects import prospects
from games.engine import Move
from games.engine.gwent.game import Gwent

POSITIONS: Final = 1400  # for each decision
POSITIONS_A_SAMPLE: Final = 6  # dealing one takes as long as playing so many
BENEFIT_OF_THE_DOUBT: Final = 0.25  # the first candidate's start, in wins: it matters less the more samples follow


def best_by_search(seat: int, candidates: list[Move], sample: Callable[[], Gwent]) -> Move:
    """Sequential halving: each stage spends as many positions, and drops the worse half of the candidates."""
    totals = dict.fromkeys(range(len(candidates)), 0.0)
    totals[0] = BENEFIT_OF_THE_DOUBT
    stages = ceil(log2(len(candidates)))
    for _ in range(stages):
        positions = 0
        while positions < POSITIONS / stages:
            world = sample()
            positions += POSITIONS_A_SAMPLE
            for number in totals:
                game = world.copy()
                game.play(seat, candidates[number])
                positions += 1 + _finish_round(game, len(world.results))
                totals[number] += prospects(game, seat)
        ranked = sorted(totals.items(), key=lambda entry: -entry[1])
        totals = dict(ranked[: ceil(len(ranked) / 2)])
    return candidates[next(iter(totals))]


def _finish_round(game: Gwent, rounds_played: int) -> int:
    """Gives the number of moves made. Neither seat's moves look at the other's hand, though the sample has it."""
    moves = 0
    while len(game.results) == rounds_played:
        game.play(game.active, best_move(game, game.active))
        moves += 1
    return moves
