import pytest

from tests.engine.carcassonne.script import SPARE, played, scores, settled, told

AROUND_0_1 = ("base-U 1,0 0", "base-U -1,0 0", *(f"base-B {at} 0" for at in ("1,1", "-1,1", "1,2", "0,2", "-1,2")))
ROAD_ENDS = ("base-A -1,0 270", "base-A 1,2 180")


def test_a_complete_road_pays_one_a_tile():
    assert scores(played("base-A 1,0 90 road1", "base-A -1,0 270", SPARE)) == [3, 0]


def test_a_loop_is_complete():
    game = played("base-V 0,1 270 road1", "base-V 1,1 0", "base-V 1,2 90", "base-V 0,2 180", SPARE)
    assert scores(game) == [4, 0]


def test_a_road_that_leaves_and_enters_one_crossing_counts_it_once():
    game = played("base-W 0,1 0 road1", "base-V 1,1 0", "base-V 1,2 90", "base-V 0,2 180", SPARE)
    assert scores(game) == [4, 0]


@pytest.mark.parametrize("small_city", [2, 4])
def test_a_city_of_two_tiles_pays_what_the_option_says(small_city):
    assert scores(played("base-E 0,-1 180 city1", SPARE, small_city=small_city)) == [small_city, 0]


@pytest.mark.parametrize("small_city", [2, 4])
def test_a_larger_city_pays_two_for_each_tile_and_shield(small_city):
    game = played("base-F 0,-1 90 city1", "base-E 0,-2 180", SPARE, small_city=small_city)
    assert scores(game) == [8, 0]
    assert told(game, "scored", "tiles", "shields", "rate", "complete", "final") == [(3, 1, 2, True, False)]


def test_a_ring_city_that_touches_one_tile_twice_counts_it_once():
    game = played("base-I 0,1 180 city1", "base-N 1,1 270", "base-N 1,2 0", "base-N 0,2 90", SPARE)
    assert scores(game) == [8, 0]


def test_a_monastery_pays_nine_when_the_eighth_neighbour_arrives():
    assert scores(played("base-B 0,1 0 monastery", *AROUND_0_1[:-1], SPARE)) == [0, 0]
    assert scores(played("base-B 0,1 0 monastery", *AROUND_0_1, SPARE)) == [9, 0]


def test_a_complete_feature_without_followers_pays_nobody():
    game = settled(played("base-E 0,-1 180", SPARE))
    assert told(game, "scored") == []


def test_tied_owners_each_score_in_full():
    game = played("base-U 1,0 0 road1", "base-V 1,1 270 road1", "base-V 2,0 0", "base-V 2,1 90", *ROAD_ENDS, SPARE)
    assert scores(game) == [7, 7]


def test_the_stronger_seat_scores_alone_and_once_and_everyone_goes_home():
    game = played(
        "base-E 0,1 90 city1",
        "base-B 0,2 0",
        "base-E 1,2 0 city1",
        "base-B 2,2 0",
        "base-B 0,3 0",
        "base-E 2,1 270 city1",
        "base-R 1,1 180",
        SPARE,
    )
    assert scores(game) == [8, 0]
    assert sorted(told(game, "returned", "seat")) == [(0,), (0,), (1,)]


def test_at_the_end_a_road_pays_one_a_tile_and_a_city_one_for_each_tile_and_shield():
    game = played("base-U 1,0 0 road1", "base-F 0,-1 90 city1")
    assert scores(game) == [2, 3]
    assert told(game, "scored", "source", "complete", "final") == [("road", False, True), ("city", False, True)]


def test_at_the_end_a_city_of_one_tile_pays_one():
    assert scores(played("base-E 0,1 180 city1", small_city=4)) == [1, 0]


def test_at_the_end_a_monastery_pays_one_and_one_for_each_tile_around_it():
    assert scores(played("base-B 0,1 0 monastery", *AROUND_0_1[:3])) == [5, 0]


def test_the_highest_score_wins_and_the_pieces_stay_on_the_table():
    game = played("base-U 1,0 0 road1", "base-F 0,-1 90 city1")
    view = game.view(None)
    assert (view["winners"], view["active"], view["step"], view["tile"]) == ([1], None, None, None)
    assert [(piece["seat"], piece["kind"]) for piece in view["pieces"]] == [(0, "road"), (1, "city")]
    assert game.waiting_for() == []


def test_tied_seats_all_win():
    game = played("base-U 1,0 0 road1", "base-G 0,-1 90 city1", players=3)
    assert (scores(game), game.view(None)["winners"]) == ([2, 2, 0], [0, 1])
