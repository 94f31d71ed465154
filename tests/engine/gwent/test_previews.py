import pytest

from games.engine import IllegalMove
from tests.engine.gwent.script import (
    LEADER,
    MEDIC,
    MONSTERS,
    PASS,
    SCOIATAEL,
    SPY,
    choose,
    dealt,
    play,
    position,
    redraw,
    run,
    seen,
    told,
)

PASSED = {"passed": True}


def test_a_spy_is_shown_on_the_board_before_its_draw():
    preview = position(PASSED, hand=SPY, deck="cow ves").preview(0, [play(SPY)])
    assert [seen(preview, key) for key in ("scores", "hand", "step")] == [[0, 5], [], None]


def test_a_preview_runs_through_medics_and_a_muster():
    game = position(hand=MEDIC, discards="havekar-healer nekker", deck="nekker ves nekker")
    moves = [play(MEDIC), choose("havekar-healer"), choose("nekker")]
    assert seen(game.preview(0, moves[:2]), "step") == "choose"
    assert [seen(game.preview(0, moves), key) for key in ("scores", "step")] == [[11, 0], None]


def test_a_preview_runs_through_a_search():
    game = position(leader="eredin-destroyer-of-worlds", hand="ves ves", deck="cow fiend")
    assert seen(game.preview(0, [LEADER, choose("ves"), choose("ves"), choose("fiend")]), "hand") == ["fiend"]


def test_the_step_tells_a_new_turn_from_a_pending_question():
    preview = position(PASSED, hand="ves ves").preview(0, [play("ves")])
    assert (seen(preview, "step"), preview.legal_moves(0)) == ("turn", [play("ves"), PASS])


@pytest.mark.parametrize("hand", ["decoy", "ves"])
def test_a_preview_does_not_tell_whether_the_opponent_must_pass(hand):
    preview = position({"hand": hand}).preview(0, [PASS])
    assert (seen(preview, "passed"), seen(preview, "rounds")) == ([True, False], [])


def test_a_pass_that_ends_the_game_shows_the_winner():
    assert seen(
        position(PASSED | {"melee": "ves"}, gems=1, leader=MONSTERS, ranged="cow").preview(0, [PASS]), "winners"
    ) == [1]


def test_a_round_is_judged_before_monsters_keep_a_unit():
    preview = position(PASSED, leader=MONSTERS, melee="fiend ves").preview(0, [PASS])
    assert (seen(preview, "gems"), seen(preview, "scores"), told(preview, "kept")) == ([2, 1], [11, 0], [])


@pytest.mark.parametrize(
    ("game", "move"),
    [
        pytest.param(dealt(SCOIATAEL), {"do": "first", "seat": 0}, id="the opening hands"),
        pytest.param(dealt(), redraw("ballista"), id="a redraw"),
        pytest.param(run(dealt(first=1), redraw("ballista")), redraw(), id="the other's swapped cards"),
        pytest.param(position(PASSED, hand=f"{SPY} ves", deck="cow"), play(SPY), id="a spy"),
        pytest.param(position(PASSED, leader="emhyr-emperor"), LEADER, id="the peek"),
        pytest.param(
            position(PASSED, leader="emhyr-invader", hand=f"{MEDIC} ves", discards="cow"), play(MEDIC), id="medic"
        ),
        pytest.param(position(PASSED, melee="ves", deck="cow"), PASS, id="Northern Realms"),
        pytest.param(position(PASSED, melee="ves", leader=MONSTERS), PASS, id="Monsters"),
        pytest.param(position({"hand": "decoy"}, hand="ves ves"), play("ves"), id="an unasked pass"),
    ],
)
def test_nothing_follows_a_reveal(game, move):
    seat = game.waiting_for()[0]
    preview = game.preview(seat, [move])
    assert preview.waiting_for() == []
    assert not any(event["reveals"] for event in preview.events(seat)[len(game.events(seat)) :])
    with pytest.raises(IllegalMove) as refused:
        game.after(seat, [move, PASS])
    assert refused.value.code == "past_reveal"
