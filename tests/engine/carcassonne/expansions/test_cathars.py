from functools import partial

import pytest

from tests.engine.carcassonne.script import (
    PASS,
    RESIGN,
    SPARE,
    answer,
    asked,
    go,
    played,
    refusal,
    scores,
    told,
)

cathars = partial(played, expansions=["cathars"])

# Seat 0's knight stands at 0,-1, in a city with a siege camp at 0,-2.
BESIEGED = ("base-G 0,-1 90 city1", "cathars-01 0,-2 180")
ESCAPE = {"do": "escape", "x": 0, "y": -1, "feature": "city1", "piece": "follower"}


@pytest.mark.parametrize("small_city", [2, 4])
def test_a_besieged_city_of_two_tiles_pays_one_a_tile(small_city):
    assert scores(cathars("cathars-02 0,-1 180 city1", SPARE, small_city=small_city)) == [2, 0]


def test_a_besieged_city_pays_one_for_each_tile_and_shield():
    assert scores(cathars("base-F 0,-1 90 city1", "cathars-02 0,-2 180", SPARE)) == [4, 0]


def test_with_a_cathedral_it_pays_two():
    walls = ("base-E 1,-1 270", "base-E -1,-1 90", "cathars-02 0,-2 180")
    game = played("inns-01 0,-1 0 city1", *walls, SPARE, expansions=["cathars", "inns-cathedrals"])
    assert scores(game) == [10, 0]
    assert told(game, "scored", "marks") == [(["cathedral", "besieged"],)]


def test_incomplete_it_pays_nothing():
    assert scores(cathars(*BESIEGED)) == [0, 0]


@pytest.mark.parametrize(("fields", "points"), [(1, 8), (2, 6), (3, 6)])
def test_it_pays_farmers_double(fields, points):
    assert scores(cathars("cathars-02 0,-1 180 field1", fields=fields)) == [points, 0]


@pytest.mark.parametrize(("fields", "points"), [(1, [15, 8]), (2, [12, 6]), (3, [12, 6])])
def test_the_pig_s_point_is_doubled_too(fields, points):
    """One field supplies both cities, with Red's farmer and pig. Another supplies only the besieged one,
    with a Red farmer and Blue's big follower."""
    game = played(
        "base-H 0,-1 0 field1",
        "cathars-02 0,-2 180 field1 big",
        "base-E 0,-3 90",
        "base-B 0,1 0",
        "base-G 1,-3 0 field1",
        "base-B 0,-4 0",
        "base-B 1,-1 0 field1 pig",
        "base-B 1,-4 0",
        expansions=["cathars", "traders-builders", "inns-cathedrals"],
        fields=fields,
    )
    assert scores(game) == points


def test_a_knight_may_escape_by_a_monastery_at_a_corner_of_the_camp():
    game = cathars(*BESIEGED, "base-B 1,-1 0", PASS, SPARE)
    assert game.legal_moves(0) == [ESCAPE, PASS]
    answer(game, ESCAPE)
    assert told(game, "returned", "seat", "reason") == [(0, "escape")]
    assert (asked(game), game.view(None)["supply"][0]) == (("place", 1), {"follower": 7})


def test_a_monastery_beside_the_city_but_not_the_camp_is_no_way_out():
    assert asked(cathars(*BESIEGED, "base-A 1,0 90", PASS, SPARE)) == ("place", 1)


def test_only_the_active_seat_s_knights_escape():
    game = cathars(*BESIEGED, "base-B 0,1 0", "base-B 1,-1 0", PASS, SPARE)
    assert asked(game) == ("place", 0)


def test_a_refused_escape_says_why():
    game = cathars(*BESIEGED, "base-E 0,1 180 city1", "base-B 1,-1 0", "base-B 1,1 0", PASS, SPARE)
    assert refusal(game, {**ESCAPE, "y": 1}) == "no_way_out"
    assert refusal(game, {**ESCAPE, "y": -2}) == "no_such_knight"


def test_an_escape_takes_the_orphaned_builder_home():
    turns = ("base-G 0,-1 90 city1", "base-B 1,-1 0", "cathars-01 0,-2 180 city1 builder", ESCAPE, SPARE)
    game = played(*turns, expansions=["cathars", "traders-builders"])
    assert told(game, "returned", "piece", "reason") == [("follower", "escape"), ("builder", "orphan")]


def test_the_escape_still_comes_when_the_pile_runs_out_in_an_extra_move():
    siege = ("cathars-02 0,1 180 city1", "base-B 1,1 0")
    road = ("base-U 1,0 0 road1", "base-E 0,-1 180", "base-U 2,0 0 road1 builder", "base-B 2,1 0", "base-U 3,0 0")
    game = played(*siege, *road, PASS, "dragon-20", expansions=["cathars", "traders-builders", "princess-dragon"])
    assert (told(game, "set_aside", "seat"), asked(game)) == ([(0,)], ("escape", 0))


def test_resigning_instead_of_escaping_ends_the_turn():
    game = cathars(*BESIEGED, "base-B 1,-1 0", "base-B 0,1 0", PASS, SPARE, players=3)
    assert asked(game) == ("escape", 0)
    assert asked(go(game, RESIGN)) == ("place", 1)
