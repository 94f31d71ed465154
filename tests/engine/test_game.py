"""The face that all games share, tried through Carcassonne."""

import subprocess
import sys
from pathlib import Path

import pytest

from games.engine import IllegalMove
from tests.engine.carcassonne.script import PASS, RESIGN, SPARE, deploy, place, played

SMALL_CITY = [place(0, -1, 180), deploy(0, -1, "city1")]


def code_of(attempt, *arguments):
    with pytest.raises(IllegalMove) as refused:
        attempt(*arguments)
    return refused.value.code


def test_the_engine_imports_the_standard_library_alone():
    program = """
import sys
before = set(sys.modules)
import games.engine
games.engine.start("carcassonne")
print({name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-E", "-c", program], cwd=root, text=True).strip() == "{'games'}"


def test_a_preview_shows_the_points_and_no_trace_of_the_next_tile():
    preview = played("base-E", "base-X").preview(0, SMALL_CITY)
    view = preview.view(0)
    assert (view["scores"], view["tile"], view["step"], view["tiles_left"]) == ([2, 0], None, None, 1)
    assert view["winners"] is None
    assert "base-X" not in repr([view, preview.events(0)])
    assert preview.waiting_for() == []
    assert code_of(preview.play, 1, place(1, 0, 0)) == "past_reveal"


def test_a_preview_does_not_tell_that_the_last_tile_will_be_discarded():
    assert played("base-E", "base-C").preview(0, SMALL_CITY).view(0)["winners"] is None


def test_a_preview_of_half_a_turn_offers_the_other_half():
    assert played("base-E", SPARE).preview(0, SMALL_CITY[:1]).legal_moves(0) == [
        deploy(0, -1, "city1"),
        deploy(0, -1, "field1"),
        PASS,
    ]


def test_a_preview_of_the_last_turn_runs_to_the_end():
    assert played("base-E").preview(0, SMALL_CITY).view(0)["winners"] == [0]


def test_after_plays_on_to_the_next_question():
    assert played("base-E", "base-X").after(0, SMALL_CITY).view(1)["tile"] == "base-X"


@pytest.mark.parametrize("method", ["after", "preview"])
def test_no_move_may_follow_a_draw(method):
    assert code_of(getattr(played("base-E", SPARE), method), 0, [*SMALL_CITY, RESIGN]) == "past_reveal"


def test_copies_previews_and_after_leave_the_game_as_it_was():
    game = played("base-E", SPARE)
    before = game.view(0), game.events(0), game.legal_moves(0)
    game.preview(0, SMALL_CITY)
    game.after(0, SMALL_CITY)
    game.copy().play(0, SMALL_CITY[0])
    assert (game.view(0), game.events(0), game.legal_moves(0)) == before


def test_changing_a_view_or_an_event_does_not_change_the_game():
    game = played("base-E 0,-1 180 city1", SPARE)
    before = repr([game.view(0), game.events(0)])
    view = game.view(0)
    view["scores"].clear()
    view["supply"][0].clear()
    game.events(0)[3]["marks"].append("inn")
    assert repr([game.view(0), game.events(0)]) == before


@pytest.mark.parametrize(("seat", "code"), [(1, "not_your_turn"), *((s, "no_such_seat") for s in (2, -1, False, "0"))])
def test_only_the_seat_waited_for_may_move(seat, code):
    game = played("base-E")
    assert code_of(game.play, seat, SMALL_CITY[0]) == code
    assert game.legal_moves(seat) == []


def test_nobody_moves_or_resigns_after_the_end():
    assert code_of(played("base-E 0,-1 180 city1").play, 1, RESIGN) == "game_over"


def test_a_tile_with_one_place_to_go_is_not_forced():
    game = played("base-C")
    assert (len(game.legal_moves(0)), game.forced_move(0)) == (1, None)
