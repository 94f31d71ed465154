import pytest

from tests.engine.carcassonne.script import (
    PASS,
    SPARE,
    answer,
    asked,
    deploy,
    offered,
    place,
    played,
    refusal,
    scores,
    settled,
    told,
)


def test_a_straight_road_fits_the_start_tile_in_three_ways():
    assert sorted(tuple(move.values())[1:] for move in offered(played("base-U"), "place")) == [
        (-1, 0, 0),
        (0, 1, 0),
        (1, 0, 0),
    ]


def test_a_tile_keeps_the_rotation_it_was_played_with():
    game = played("base-U 1,0 180 field1", "base-B 0,1 0")
    assert game.view(None)["board"][1] == {"tile": "base-U", "x": 1, "y": 0, "rotation": 180, "seat": 0}
    assert refusal(game, deploy(0, 1, "field1")) == "feature_occupied"  # upside down, field1 is the southern one


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (place(0, 0, 0), "space_taken"),
        (place(1, 1, 0), "not_adjacent"),
        (place(10**40, 0, 0), "not_adjacent"),
        (place(1, 0, 90), "edges_mismatch"),
        (place(0, -1, 0), "edges_mismatch"),
        (place(1, 0, 45), "bad_rotation"),
        (place(1, 0, 360), "bad_rotation"),
        (place(True, 0, 0), "malformed"),
        (place(1.0, 0, 0), "malformed"),
        ({**place(1, 0, 0), "tile": "base-U"}, "malformed"),
        (deploy(0, 0, "road1"), "wrong_step"),
        (PASS, "cannot_pass"),
    ],
)
def test_a_refused_tile_says_why(move, code):
    assert refusal(played("base-U"), move) == code


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (deploy(-1, 0, "road1"), "feature_occupied"),
        (deploy(0, 0, "city1"), "not_new_tile"),
        (deploy(-1, 0, "city1"), "no_such_feature"),
        (deploy(5, 5, "road1"), "no_such_feature"),
        (deploy(-1, 0, "field1", "big"), "no_such_piece"),
        (place(2, 0, 0), "wrong_step"),
        ({"do": "fairy", "x": 1, "y": 0}, "wrong_step"),
        ({**PASS, "x": 0}, "malformed"),
    ],
)
def test_a_refused_follower_says_why(move, code):
    assert refusal(played("base-U 1,0 0 road1", "base-U -1,0 0"), move) == code


def test_every_segment_is_a_deploy_of_its_own_even_within_one_field():
    game = played("base-A -1,0 270", "base-U 1,0 0")
    assert [move["feature"] for move in offered(game, "deploy")] == ["road1", "field1", "field2"]


def test_a_feature_is_judged_as_it_is_once_the_tile_is_laid():
    game = played("base-B 0,1 0 field1", "base-A 1,0 90", "base-U -1,0 0")  # the field runs round the end of the road
    assert [move["feature"] for move in offered(game, "deploy")] == ["road1"]


def test_a_seat_without_followers_is_not_asked_to_deploy():
    monks = [f"base-B 0,{y} 0 monastery" for y in range(1, 15)]
    game = played(*monks, "base-B 0,15 0", SPARE)
    assert game.view(None)["supply"] == [{"follower": 0}] * 2
    assert asked(game) == ("place", 1)


def test_play_goes_round_the_table():
    game = played(*(f"base-B 0,{y} 0" for y in range(1, 5)), players=3)
    assert told(game, "placed", "seat") == [(0,), (1,), (2,), (0,)]


def test_a_tile_that_fits_nowhere_leaves_the_game_and_the_same_seat_draws_again():
    game = settled(played("base-E 0,-1 180", "base-C", "base-U", SPARE))
    view = game.view(None)
    assert told(game, "discarded", "seat", "tile", "reveals") == [(1, "base-C", True)]
    assert (view["tile"], view["active"], view["tiles_left"]) == ("base-U", 1, 1)


def test_the_game_ends_when_the_last_tile_is_discarded():
    game = played("base-E 0,-1 180 field1", "base-C")
    assert told(game, "discarded", "tile") == [("base-C",)]
    assert (scores(game), game.view(None)["winners"]) == ([3, 0], [0])


def test_a_tile_may_close_a_hole_with_four_neighbours():
    ring = [f"base-B {space} 0" for space in ("0,1", "1,1", "1,2", "1,3", "0,3", "-1,3", "-1,2", "-1,1")]
    game = played(*ring, "base-B 0,2 0 monastery", SPARE)
    assert scores(game) == [9, 0]


def test_a_follower_that_came_home_is_in_the_supply_once_the_turn_is_over():
    game = played("base-E 0,-1 180", SPARE)
    answer(game, deploy(0, -1, "city1"))
    view = game.view(None)
    assert (view["supply"][0], view["resting"][0], view["pieces"]) == ({"follower": 7}, {"follower": 0}, [])


def test_a_turn_is_told_in_events():
    game = played("base-E 0,-1 180 city1", SPARE)
    where = {"x": 0, "y": -1, "feature": "city1"}
    knight = {"seat": 0, "piece": "follower", "kind": "city", **where}
    sum_ = {"points": 2, "tiles": 2, "shields": 0, "rate": 1, "cities": 0, "marks": []}
    assert game.events(None) == [
        {"type": "drawn", "move": 0, "reveals": True, "seat": 0, "tile": "base-E"},
        {"type": "placed", "move": 1, "reveals": False, "seat": 0, "tile": "base-E", "x": 0, "y": -1, "rotation": 180},
        {"type": "deployed", "move": 2, "reveals": False, **knight},
        {"type": "scored", "move": 2, "reveals": False, "seat": 0, "source": "city", **where, **sum_}
        | {"final": False, "complete": True, "spaces": [[0, -1], [0, 0]]},
        {"type": "returned", "move": 2, "reveals": False, **knight, "reason": "scored"},
        {"type": "drawn", "move": 2, "reveals": True, "seat": 1, "tile": SPARE},
    ]
