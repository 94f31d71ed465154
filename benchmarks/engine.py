"""How many complete random games the engine plays in one yardstick: `python -m benchmarks.engine`."""

from collections.abc import Callable
from random import Random
from statistics import median
from time import process_time
from typing import Final, NamedTuple

from games.engine import PASS, Json, Move, start
from games.engine.carcassonne.expansions import EXPANSIONS

ROUNDS: Final = 5


def any_move(moves: list[Move], random: Random) -> Move:
    return random.choice(moves)


def passing_one_time_in_ten(moves: list[Move], random: Random) -> Move:
    if moves[-1] != PASS:  # where a seat may pass, that is its last move
        return random.choice(moves)
    return moves[-1] if random.random() < 0.1 else moves[random.randrange(len(moves) - 1)]


class Row(NamedTuple):
    title: str
    game: str
    options: Json
    pick: Callable[[list[Move], Random], Move]
    target: int  # games in one yardstick, and so also the number played in a round


ROWS: Final = (
    Row("Carcassonne, base game, 2 players", "carcassonne", {}, any_move, 200),
    Row("Carcassonne, all expansions, 2 players", "carcassonne", {"expansions": list(EXPANSIONS)}, any_move, 40),
    Row("Gwent, starter decks, passing one time in ten", "gwent", {}, passing_one_time_in_ten, 1000),
)


def yardstick() -> float:
    began = process_time()
    sum(i * i for i in range(10_000_000))
    return process_time() - began


def play(row: Row, seed: str, random: Random) -> None:
    game = start(row.game, 2, row.options, seed)
    while waiting := game.waiting_for():
        game.play(waiting[0], row.pick(game.legal_moves(waiting[0]), random))


def games_in_a_yardstick(row: Row, round_: int) -> float:
    """Each round has its own yardstick, as a shared machine's speed drifts, and its own seeds."""
    random, unit, began = Random(round_), yardstick(), process_time()
    for number in range(row.target):
        play(row, f"{round_} {number}", random)
    return row.target * unit / (process_time() - began)


def main(rows: tuple[Row, ...] = ROWS) -> None:
    print(f"{'games in one yardstick':48}{'median':>8}{'range':>18}{'target':>8}")
    for row in rows:
        rates = [games_in_a_yardstick(row, round_) for round_ in range(ROUNDS)]
        spread = f"{min(rates):,.0f} to {max(rates):,.0f}"
        print(f"{row.title:48}{median(rates):8,.0f}{spread:>18}{row.target:8,}", flush=True)


if __name__ == "__main__":
    main()
