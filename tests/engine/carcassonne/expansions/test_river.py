from functools import partial

from games.engine import start
from tests.engine.carcassonne.script import (
    answer,
    deploy,
    offered,
    place,
    played,
    refusal,
    settled,
    told,
)

river = partial(played, expansions=["river"])


def test_the_pile_is_the_middle_of_the_river_then_the_lake_then_all_four_start_tiles_among_the_rest():
    game = start("carcassonne", options={"expansions": ["river"]}, seed="river")
    while game.waiting_for():
        answer(game, game.legal_moves(game.waiting_for()[0])[-1])
    drawn = [event["tile"] for event in game.events(None) if event["type"] in ("drawn", "discarded")]
    assert sorted(drawn[:10]) == [f"river-0{n}" for n in (1, 2, 3, 4, 4, 5, 5, 6, 7, 8)]
    assert drawn[10] == "river-lake"
    assert (len(drawn[11:]), drawn.count("base-D")) == (72, 4)


def test_a_river_tile_must_continue_the_river():
    game = river("river-05")
    assert offered(game, "place") == [place(1, 0, 0)]
    assert game.view(None)["river_end"] == {"x": 1, "y": 0}
    assert refusal(game, place(0, 1, 0)) == "river_elsewhere"


def test_two_bends_in_a_row_cannot_turn_the_same_way():
    game = settled(river("river-04 1,0 0", "river-04"))
    assert offered(game, "place") == [place(1, 1, 180)]
    assert refusal(game, place(1, 1, 90)) == "river_no_room"


def test_the_river_cannot_bend_along_the_walls_of_carcassonne():
    game = played("river-04 3,-1 0", "river-05 3,0 90", "river-04", expansions=["river", "count"])
    assert refusal(settled(game), place(3, 1, 90)) == "river_no_room"


def test_a_river_tile_without_room_leaves_the_game_and_the_lake_always_fits():
    in_the_way = ("base-B 0,1 0", "base-B 0,2 0", "base-B 1,2 0", "base-B 2,2 0", "base-B 2,1 0")
    game = river(*in_the_way, "river-05", "river-lake 1,0 0")
    assert told(game, "discarded", "tile") == [("river-05",)]
    assert game.view(None)["river_end"] is None


def test_the_river_takes_no_piece_and_the_field_runs_round_the_spring():
    assert refusal(river("river-05 1,0 0"), deploy(1, 0, "river")) == "no_such_feature"
    assert refusal(river("river-05 1,0 0 field1", "river-02 2,0 0"), deploy(2, 0, "field3")) == "feature_occupied"
