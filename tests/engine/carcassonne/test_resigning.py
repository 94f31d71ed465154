import pytest

from games.engine import IllegalMove
from tests.engine.carcassonne.script import RESIGN, SPARE, asked, go, played, scores, told


@pytest.mark.parametrize("turn", ["base-U", "base-U 1,0 0"])
@pytest.mark.parametrize("seat", [0, 1])
def test_the_last_seat_left_wins_at_once(turn, seat):
    game = played(turn, SPARE)
    game.play(seat, RESIGN)
    view = game.view(None)
    assert (view["winners"], view["resigned"], view["step"], view["tile"]) == ([1 - seat], [seat], None, None)
    assert game.waiting_for() == []


def test_a_held_tile_goes_to_the_next_seat():
    game = played("base-U", SPARE, RESIGN, players=3)
    assert asked(game) == ("place", 1)
    assert (game.view(None)["tile"], game.view(None)["tiles_left"]) == ("base-U", 1)
    assert told(game, "drawn", "seat", "reveals") == [(0, True), (1, False)]


def test_the_very_last_tile_is_handed_on_too():
    game = played(RESIGN, "base-U 1,0 0 road1", players=3)
    assert scores(game) == [0, 2, 0]


def test_resigning_before_deploying_still_scores_what_the_tile_completed():
    game = played("base-A 1,0 90 road1", "base-A -1,0 270", RESIGN, SPARE, players=3)
    assert (scores(game), asked(game)) == ([3, 0, 0], ("place", 2))


def test_resigning_out_of_turn_leaves_the_question_open_and_skips_that_seat():
    game = played("base-U", "base-U", players=3)
    game.play(1, RESIGN)
    assert asked(game) == ("place", 0)
    go(game, "base-U 1,0 0 road1")
    assert asked(game) == ("place", 2)


def test_a_leaver_s_pieces_stay_and_score_but_cannot_win():
    game = played("base-F 0,-1 90 city1", "base-U", players=3)
    game.play(0, RESIGN)
    go(game, "base-U 1,0 0 road1")
    assert (scores(game), game.view(None)["winners"]) == ([3, 2, 0], [1])


def test_a_seat_resigns_only_once():
    game = played("base-U", RESIGN, players=3)
    with pytest.raises(IllegalMove) as refused:
        game.play(0, RESIGN)
    assert refused.value.code == "resigned"
