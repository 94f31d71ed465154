import pytest

from tests.engine.gwent.script import (
    EDITIONS,
    FOG,
    GERALT,
    HORN,
    MEDIC,
    MONSTERS,
    NILFGAARD,
    NORTH,
    PASS,
    RAIN,
    RESIGN,
    SPY,
    TABLETOP,
    VIDEO_GAME,
    dealt,
    play,
    position,
    redraw,
    row_of,
    run,
    seen,
    told,
)

TWENTY = {"ranged": "milva eithne"}  # a hero takes no morale


def test_a_seat_goes_again_once_the_other_has_passed():
    game = run(position({"hand": "ves ves"}), PASS, play("ves"))
    assert (game.waiting_for(), seen(game, "step"), seen(game, "passed")) == ([1], "turn", [True, False])


def test_the_winner_keeps_its_gems_and_starts_on_a_cleared_battlefield():
    game = run(position({"siege": "ballista", "horns": "siege"}, melee="fiend decoy", weather=FOG), PASS, PASS)
    assert seen(game, "rounds") == [{"scores": [6, 12], "winner": 1, "by_tie": False}]
    assert (seen(game, "gems"), seen(game, "round"), game.waiting_for()) == ([1, 2], 2, [1])
    assert (seen(game, "scores"), seen(game, "weather"), seen(game, "passed")) == ([0, 0], [], [False, False])
    assert seen(game, "discards") == [["fiend", "decoy"], ["ballista", HORN, FOG]]


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("leader", [NORTH, NILFGAARD])
def test_a_tie_costs_both_a_gem_and_a_second_draws_the_game(edition, leader):
    game = run(position(TWENTY | {"leader": leader}, edition=edition, leader=leader, **TWENTY), PASS, PASS)
    assert seen(game, "rounds") == [{"scores": [20, 20], "winner": None, "by_tie": False}]
    assert (seen(game, "gems"), game.waiting_for()) == ([1, 1], [1])
    assert seen(run(game, PASS, PASS), "winners") == []


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_lone_nilfgaard_wins_a_tie_and_starts(edition):
    game = run(position(TWENTY, edition=edition, leader=NILFGAARD, **TWENTY), PASS, PASS)
    assert told(game, "round_ended") == [{"round": 1, "scores": [20, 20], "winner": 0, "by_tie": True, "gems": [2, 1]}]
    assert game.waiting_for() == [0]


@pytest.mark.parametrize(
    ("mine", "sizes"), [({"melee": "ves"}, [2, 1]), ({}, [1, 1]), ({"melee": "ves", "leader": NILFGAARD}, [1, 1])]
)
def test_northern_realms_draws_after_a_round_it_won(mine, sizes):
    assert seen(run(position({"deck": "cow"}, deck="cow cow", **mine), PASS, PASS), "hand_sizes") == sizes


def test_the_final_view_keeps_the_battlefield():
    game = run(
        position({"gems": 1, "leader": MONSTERS, "ranged": "cow"}, melee="ves", deck="ves", weather=RAIN), PASS, PASS
    )
    view = game.view(0)
    assert (view["winners"], view["gems"], view["scores"], view["step"]) == ([0], [2, 0], [5, 0], None)
    assert (row_of(game, 1, "ranged"), view["weather_rows"], view["hand"]) == (["cow"], ["siege"], ["ves"])


def test_resigning_in_the_middle_of_a_question_ends_the_game():
    game = run(position(hand=MEDIC, discards="ves"), play(MEDIC), RESIGN)
    assert [seen(game, key) for key in ("winners", "step", "choice", "active")] == [[1], None, None, None]


def test_an_unasked_pass_waits_for_the_seats_turn():
    game = run(position({"hand": "ves ves"}), play("ves"))
    assert seen(game, "passed") == [False, False]
    run(game, play("ves"))
    assert (told(game, "passed"), game.waiting_for()) == ([{"seat": 0, "unasked": True}], [1])


@pytest.mark.parametrize(
    ("theirs", "is_asked"),
    [
        ({"hand": "", "leader": "eredin-commander"}, True),
        ({"hand": "decoy", "melee": "ves"}, True),
        ({"hand": "decoy decoy", "melee": GERALT}, False),
        ({"hand": HORN, "horns": "melee ranged siege"}, False),
    ],
)
def test_a_seat_is_asked_only_if_it_can_do_more_than_pass(theirs, is_asked):
    assert run(position(theirs, hand="ves ves"), play("ves")).waiting_for() == [1 if is_asked else 0]


def test_after_a_first_round_tied_from_an_unasked_pass_the_other_seat_starts():
    game = dealt()
    game.play(0, redraw())
    game.seats[0].hand.clear()
    run(game, redraw(), PASS)
    assert told(game, "passed") == [{"seat": 0, "unasked": True}, {"seat": 1, "unasked": False}]
    assert (seen(game, "starter"), game.waiting_for()) == (1, [1])


def test_whole_rounds_may_go_by_without_a_move():
    game = run(position({"hand": ""}), play("ves"))
    assert ([result["winner"] for result in seen(game, "rounds")], seen(game, "winners")) == ([0, None], [0])


def kept(**situation):
    game = run(position(leader=MONSTERS, **situation), PASS, PASS)
    return [(event["card"], event["row"]) for event in told(game, "kept")]


def test_a_kept_unit_stays_and_does_not_act_again():
    game = position(leader=MONSTERS, melee="nekker fiend", deck="nekker", picks="nekker")
    run(game, PASS, PASS)
    assert (row_of(game, 0, "melee"), seen(game, "discards")[0]) == (["nekker"], ["fiend"])


def test_a_kept_cow_summons_nothing():
    assert seen(run(position(leader=MONSTERS, ranged="cow"), PASS, PASS), "scores") == [0, 0]


@pytest.mark.parametrize(("edition", "units"), [(TABLETOP, [(GERALT, "melee")]), (VIDEO_GAME, [])])
def test_monsters_keep_a_hero_only_on_the_tabletop_and_never_a_decoy(edition, units):
    assert kept(edition=edition, melee=f"decoy {GERALT}", horns="melee", theirs={"melee": "ves"}) == units


def test_of_a_kept_id_in_two_rows_the_melee_copy_stays():
    assert kept(melee="fiend harpy", ranged="harpy", picks="harpy") == [("harpy", "melee")]


@pytest.mark.parametrize("picks", ["", "ves", "ves fiend"])
def test_chance_decides_when_the_picks_run_out_or_name_no_candidate(picks):
    outcomes = {kept(melee=f"fiend {SPY}", picks=picks, seed=str(seed))[0][0] for seed in range(20)}
    assert outcomes == {"fiend", SPY}


@pytest.mark.parametrize(("mine", "picks"), [("fiend", "fiend ves"), ("fiend", "cow ves"), ("", "ves")])
def test_a_pick_is_used_up_whenever_there_is_a_candidate(mine, picks):
    for seed in range(8):
        theirs = {"leader": MONSTERS, "melee": "fiend ves forktail"}
        assert kept(theirs=theirs, melee=mine, picks=picks, seed=str(seed))[-1] == ("ves", "melee")


def test_the_view_keeps_the_battlefield_as_the_last_round_left_it():
    game = position(melee="ves")
    assert seen(game, "last_round") is None
    run(game, PASS, PASS)
    assert (seen(game, "last_round")["rows"][0], seen(game, "rows")[0]) == ([5, 0, 0], [0, 0, 0])
