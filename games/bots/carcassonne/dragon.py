from games.engine import Json, Move


def step_away(seat: int, view: Json, moves: list[Move]) -> Move:
    """The step that eats fewest of the seat's pieces, and then ends farthest from the nearest of them."""
    exposed = [
        piece
        for piece in view["pieces"]
        if piece["seat"] == seat and {"x": piece["x"], "y": piece["y"]} != view["fairy"]
    ]

    def safety(move: Move) -> tuple[int, list[int]]:
        distances = sorted(abs(piece["x"] - move["x"]) + abs(piece["y"] - move["y"]) for piece in exposed)
        return -distances.count(0), distances

    return max(moves, key=safety)
