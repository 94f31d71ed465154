from functools import partial

import pytest

from tests.engine.carcassonne.script import (
    PASS,
    RESIGN,
    SPARE,
    asked,
    deploy,
    go,
    played,
    refusal,
    scores,
    settled,
    told,
)
from tests.engine.carcassonne.test_fields import THREE_FIELDS

traders = partial(played, expansions=["traders-builders"])

# Seat 0 has a follower and its builder on the start tile's road, and is next to play.
BUILDER_ON_ROAD = ("base-U 1,0 0 road1", "base-B 0,1 0", "base-U 2,0 0 road1 builder", "base-B 0,2 0")


def layers(game):
    return [seat for (seat,) in told(game, "placed", "seat")]


def test_goods_go_to_the_seat_that_completes_the_city_whoever_owns_it():
    game = traders("traders-19 0,-1 90 city1", "base-E 0,-2 180")
    assert scores(game) == [6, 10]
    assert game.view(None)["goods"][1] == {"wine": 1, "grain": 0, "cloth": 0}
    assert told(game, "goods_taken", "seat", "goods") == [(1, {"wine": 1})]


def test_seats_tied_for_most_goods_each_score_ten():
    game = traders("traders-19 0,-1 90", "base-H 0,-2 0", "base-B 0,1 0", "traders-19 0,-3 90", "base-E 0,-4 180")
    assert scores(game) == [10, 10]


def test_an_incomplete_city_gives_no_goods():
    assert scores(traders("traders-19 0,-1 90 city1")) == [2, 0]


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (deploy(-1, 0, "field1", "builder"), "builder_misplaced"),
        (deploy(-1, 0, "road1", "pig"), "pig_misplaced"),
        (deploy(-1, 0, "road1", "builder"), "no_own_follower"),
        (deploy(-1, 0, "field1", "pig"), "no_own_follower"),
    ],
)
def test_builder_and_pig_need_their_own_follower_in_their_kind_of_feature(move, code):
    assert refusal(traders("base-U 1,0 0 road1", "base-U -1,0 0"), move) == code


def test_the_builder_does_not_go_on_a_complete_feature():
    game = traders("base-A 1,0 90 road1", "base-B 0,1 0", "base-A -1,0 270")
    assert refusal(game, deploy(-1, 0, "road1", "builder")) == "feature_complete"


def test_adding_to_the_builder_s_road_earns_one_extra_move_and_deploying_it_none():
    game = traders(*BUILDER_ON_ROAD, "base-U 3,0 0", "base-U 4,0 0", SPARE)
    assert game.view(None)["extra_move"]
    go(game, "base-B 0,3 0")
    assert layers(game) == [0, 1, 0, 1, 0, 0, 1]
    assert not game.view(None)["extra_move"]


def test_another_seat_s_builder_earns_nothing():
    game = traders(*BUILDER_ON_ROAD, "base-B 0,3 0", "base-U 3,0 0", "base-B 0,4 0")
    assert layers(game)[-3:] == [0, 1, 0]


def test_pieces_that_came_home_rest_through_the_extra_move():
    closing = ("base-B 0,3 0", "base-A -1,0 270", "base-A 3,0 90")
    game = traders(*BUILDER_ON_ROAD, *closing, "base-B 0,4 0", SPARE)
    view = game.view(None)
    assert (view["scores"], asked(game)) == ([5, 0], ("deploy", 0))
    assert view["supply"][0] == {"follower": 6, "builder": 0, "pig": 1}
    assert view["resting"][0] == {"follower": 1, "builder": 1, "pig": 0}
    assert settled(game).view(None)["supply"][0] == {"follower": 7, "builder": 1, "pig": 1}


def test_a_resting_follower_cannot_be_deployed():
    game = played(
        "base-U 1,0 0 road1 big",
        *BUILDER_ON_ROAD[1:],
        *("base-B 0,3 0", "base-A -1,0 270", "base-A 3,0 90", "base-B 0,4 0"),
        expansions=["traders-builders", "inns-cathedrals"],
    )
    assert refusal(game, deploy(0, 4, "monastery", "big")) == "no_piece_left"


def test_there_is_no_extra_move_without_a_tile():
    game = settled(traders(*BUILDER_ON_ROAD, "base-U 3,0 0"))
    assert (told(game, "extra_move"), game.view(None)["winners"]) == ([], [0])


@pytest.mark.parametrize("before_resigning", [(), (PASS,)])
def test_resigning_gives_up_the_extra_move(before_resigning):
    opening = ("base-U 1,0 0 road1", "base-B 0,1 0", "base-B 0,2 0", "base-U 2,0 0 road1 builder")
    turns = (*opening, "base-B 0,3 0", "base-B 0,4 0", "base-U 3,0 0")
    game = traders(*turns, *before_resigning, RESIGN, "base-X", players=3)
    assert (asked(game), game.view(None)["tile"], game.view(None)["extra_move"]) == (("place", 1), "base-X", False)


@pytest.mark.parametrize(("fields", "points"), [(1, [5, 0]), (2, [4, 4]), (3, [7, 4])])
def test_a_pig_adds_a_point_a_city(fields, points):
    game = traders(*THREE_FIELDS, "base-B 0,-3 0 field1 pig", "base-B -2,-1 0 field1 pig", fields=fields)
    assert scores(game) == points
