"""Positions written as the turns that lead to them, and played through the public face.

A turn is "base-E 0,-1 180" (tile, space, rotation), then perhaps the feature to deploy on, then perhaps the piece.
A bare tile id is only dealt. Any other move is a dict. Optional steps on the way to a line are passed.
The plain start tile has a city to the north, a road from west to east, and field2 to the south.
"""

import pytest

from games.engine import IllegalMove, start

PASS = {"do": "pass"}
RESIGN = {"do": "resign"}
SPARE = "base-B"  # fits beside any field, and keeps the game from ending


def played(*lines, players=2, **options):
    tiles = [line.split()[0] for line in lines if isinstance(line, str)]
    return go(start("carcassonne", players, options, deal={"tiles": tiles}), *lines)


def go(game, *lines):
    for line in lines:
        if isinstance(line, dict):
            _pass_until(game, line["do"])
            answer(game, line)
        elif " " in line:
            _take_turn(game, *line.split())
    return game


def _take_turn(game, tile, space, rotation, feature=None, piece="follower"):
    x, y = map(int, space.split(","))
    _pass_until(game, "place")
    assert game.view(None)["tile"] == tile
    answer(game, place(x, y, int(rotation)))
    if feature:
        answer(game, deploy(x, y, feature, piece))


def _pass_until(game, verb):
    while verb not in ("pass", "resign") and not offered(game, verb):
        answer(game, PASS)


def settled(game):
    """Pass until a compulsory step, or the end."""
    while offered(game, "pass"):
        answer(game, PASS)
    return game


def answer(game, move):
    game.play(game.waiting_for()[0], move)


def place(x, y, rotation):
    return {"do": "place", "x": x, "y": y, "rotation": rotation}


def deploy(x, y, feature, piece="follower"):
    return {"do": "deploy", "piece": piece, "x": x, "y": y, "feature": feature}


def offered(game, verb):
    return [move for seat in game.waiting_for() for move in game.legal_moves(seat) if move["do"] == verb]


def refusal(game, move):
    with pytest.raises(IllegalMove) as refused:
        answer(game, move)
    return refused.value.code


def asked(game):
    return game.view(None)["step"], *game.waiting_for()


def scores(game):
    return settled(game).view(None)["scores"]


def told(game, type_, *facts):
    """These facts of each event of a type."""
    return [tuple(event[fact] for fact in facts) for event in game.events(None) if event["type"] == type_]
