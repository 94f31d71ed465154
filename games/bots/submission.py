from collections.abc import Callable

from games.engine import Game, Move


def whole_submission(game: Game, seat: int, decide: Callable[[Game], list[Move]]) -> list[Move]:
    """Ask for moves until another seat must decide or something would be revealed, as `Game.after` demands.

    They are tried on previews, so no later question shows what the seat could not know at the first.
    """
    if seat not in game.waiting_for():
        raise ValueError("This seat has nothing to decide.")
    submission: list[Move] = []
    planned: list[Move] = []
    while True:
        move, *planned = planned or decide(game)
        game = game.preview(seat, [move])
        submission.append(move)
        if seat not in game.waiting_for():
            return submission
        # Spelled out, lest the next move be taken for a forced one that looks the same.
        forced = [played.move for played in game.last_played if played.is_forced and played.seat == seat]
        submission += forced
        if forced:
            planned = []
