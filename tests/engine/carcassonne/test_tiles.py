from collections import Counter

import pytest

from games.engine import start
from games.engine.carcassonne.tiles import TILES


def test_the_boxes_hold_125_kinds_of_tile():
    copies = Counter()
    for tile in TILES.values():
        copies[tile.set] += tile.count
    assert len(TILES) == 125
    assert copies == {
        "base": 72,
        "river": 12,
        "inns-cathedrals": 18,
        "traders-builders": 24,
        "king-scout": 5,
        "cathars": 4,
        "count": 12,
        "princess-dragon": 30,
    }


def test_a_quarter_turn_moves_sides_one_place_and_halves_two():
    face = TILES["base-D"].faces[90]
    city, road, strip, _ = face.segments
    assert face.edges == "RCRF"
    assert (city.sides, set(road.sides), set(strip.halves)) == (("E",), {"N", "S"}, {"Ne", "Se"})


@pytest.mark.parametrize(
    ("tile", "rotations"),
    [
        ("base-X", [0]),
        ("base-U", [0, 90]),
        ("base-D", [0, 90, 180, 270]),
        ("inns-17", [0, 90]),  # four road ends, but two bends
        ("traders-02", [0, 90, 180, 270]),  # two corner cities, only one with wine
    ],
)
def test_rotations_that_give_one_picture_are_one(tile, rotations):
    assert [face.rotation for face in TILES[tile].distinct_faces] == rotations


def test_the_base_game_starts_with_one_tile_laid_and_one_in_hand():
    view = start("carcassonne").view(None)
    assert view["board"] == [{"tile": "base-D", "x": 0, "y": 0, "rotation": 0, "seat": None}]
    assert view["tiles_left"] == 70
    assert view["supply"] == [{"follower": 7}] * 2
