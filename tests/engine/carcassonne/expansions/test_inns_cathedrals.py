from functools import partial

from tests.engine.carcassonne.script import (
    SPARE,
    deploy,
    played,
    refusal,
    scores,
    told,
)

inns = partial(played, expansions=["inns-cathedrals"])

AROUND_THE_CATHEDRAL = ("base-E 1,-1 270", "base-E -1,-1 90", "base-E 0,-2 180")


def test_a_complete_road_pays_two_a_tile_however_many_inns_it_has():
    game = inns("inns-13 1,0 0 road1", "inns-13 2,0 0", "base-A 3,0 90", "base-A -1,0 270", SPARE)
    assert scores(game) == [10, 0]
    assert told(game, "scored", "rate", "marks") == [(2, ["inn"])]


def test_an_inn_belongs_to_its_own_road_and_not_to_the_tile():
    assert scores(inns("inns-15 1,0 0 road3", "base-A -1,0 270", SPARE)) == [3, 0]


def test_a_complete_city_with_a_cathedral_pays_three_for_each_tile_and_shield():
    game = inns("inns-01 0,-1 0 city1", *AROUND_THE_CATHEDRAL[:2], "base-F 0,-2 90", "base-E 0,-3 180", SPARE)
    assert scores(game) == [21, 0]


def test_incomplete_they_pay_nothing_and_the_log_says_why():
    game = inns("inns-13 1,0 0 road1", "inns-01 0,-1 0 city1")
    assert scores(game) == [0, 0]
    assert told(game, "scored", "seat", "points", "marks") == [(0, 0, ["inn"]), (1, 0, ["cathedral"])]


def test_the_big_follower_beats_one_follower_and_scores_no_more():
    game = inns("base-U 1,0 0 road1", "base-V 1,1 270 road1 big", "base-V 2,0 0", "base-V 2,1 90")
    assert scores(game) == [0, 5]


def test_there_is_one_big_follower():
    game = inns("base-B 0,1 0 monastery big", "base-B 0,2 0", "base-B 0,3 0")
    assert refusal(game, deploy(0, 3, "monastery", "big")) == "no_piece_left"
