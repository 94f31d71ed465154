from functools import partial

import pytest

from tests.engine.carcassonne.script import (
    PASS,
    RESIGN,
    SPARE,
    answer,
    asked,
    go,
    offered,
    played,
    refusal,
    scores,
    told,
)

count = partial(played, expansions=["count"])

# Outside the walls: small cities face 2,1 and -2,2, and roads end towards -3,-1, 1,-2 and 0,2.


def enter(quarter, piece="follower"):
    return {"do": "enter", "piece": piece, "quarter": quarter}


def move_count(quarter):
    return {"do": "count", "quarter": quarter}


def reinforce(x, y, feature, piece="follower"):
    return {"do": "reinforce", "piece": piece, "x": x, "y": y, "feature": feature}


# Seat 1 completes seat 0's city of three tiles, and so may enter.
GIFT = ("base-G 2,1 0 city1", "base-E 3,1 270")


def test_the_count_starts_in_the_castle_of_a_city_of_twelve_tiles():
    view = count(SPARE).view(None)
    assert (view["count"], len(view["board"]), view["in_quarters"]) == ("castle", 12, [])


def test_paying_only_another_seat_opens_all_four_quarters_and_then_the_count_may_move():
    game = count(*GIFT, PASS, SPARE)
    assert game.legal_moves(1) == [*map(enter, ("castle", "blacksmith", "cathedral", "market")), PASS]
    assert refusal(game, enter("harbour")) == "no_such_quarter"
    answer(game, enter("castle"))
    assert game.legal_moves(1) == [*map(move_count, ("blacksmith", "cathedral", "market")), PASS]
    assert refusal(game, move_count("castle")) == "count_already_there"
    view = go(game, move_count("market")).view(None)
    assert (view["count"], view["supply"][1]) == ("market", {"follower": 6})
    assert view["in_quarters"] == [{"seat": 1, "piece": "follower", "quarter": "castle"}]


def test_without_entering_the_count_stays():
    assert asked(count(*GIFT, PASS, PASS, SPARE)) == ("place", 0)


@pytest.mark.parametrize("turns", [("base-E 2,1 270 city1",), ("base-E 2,1 270", PASS)])
def test_paying_oneself_or_nobody_opens_nothing(turns):
    assert asked(count(*turns, SPARE)) == ("place", 1)


def test_only_followers_enter():
    game = played(*GIFT, PASS, expansions=["count", "traders-builders"])
    assert refusal(game, enter("market", "pig")) == "not_a_follower"


def test_a_reinforcement_shares_a_city_about_to_be_scored_and_any_segment_names_it():
    game = count(*GIFT, enter("castle"), move_count("market"), "base-E -2,2 0 city1", SPARE)
    assert (asked(game), len(offered(game, "reinforce"))) == (("reinforce", 1), 1)
    assert refusal(game, reinforce(2, 1, "city1")) == "not_being_scored"
    spelled = [game.after(1, [reinforce(-2, y, "city1")]) for y in (1, 2)]
    assert spelled[0].events(None) == spelled[1].events(None)
    assert scores(spelled[0]) == [8, 2]


def test_nobody_leaves_the_count_s_quarter():
    game = count(*GIFT, enter("castle"), "base-E -2,2 0 city1", SPARE)
    assert (asked(game), scores(game)) == (("place", 1), [8, 0])


def everyone_in_the_castle(*lines):
    """Three seats. Each completes a city for the one before it and enters the castle, and seat 1 is next."""
    return count(
        *(*GIFT, enter("castle"), move_count("market")),
        *("base-B 0,-2 0", "base-B 0,-3 0"),
        *("base-E 0,-4 0 city1", "base-E 0,-5 180", enter("castle")),
        *("base-B 0,-6 0", "base-B 0,-7 0"),
        *("base-E 0,-8 0 city1", "base-E 0,-9 180", enter("castle")),
        *lines,
        players=3,
    )


def test_the_round_goes_from_the_active_seat_s_left_and_the_active_seat_last():
    game = everyone_in_the_castle("base-E -2,2 0", SPARE)
    for _ in range(3):
        go(game, reinforce(-2, 2, "city1"))
    assert told(game, "reinforced", "seat") == [(2,), (0,), (1,)]
    assert scores(game) == [8, 4, 4]


@pytest.mark.parametrize(("leaver", "still_asked"), [(2, [0, 1]), (0, [2, 1]), (1, [2, 0])])
def test_the_round_goes_on_without_a_seat_that_resigns(leaver, still_asked):
    game = everyone_in_the_castle("base-E -2,2 0", PASS, SPARE)
    game.play(leaver, RESIGN)
    for seat in still_asked:
        game.play(seat, reinforce(-2, 2, "city1"))
    assert asked(game) == ("place", 0 if leaver == 2 else 2)


@pytest.mark.parametrize("question", [(PASS,), (enter("castle"),)])
def test_resigning_while_entering_or_moving_the_count_ends_the_turn(question):
    assert asked(count(*GIFT, *question, RESIGN, SPARE, players=3)) == ("place", 2)


@pytest.mark.parametrize(("fields", "points"), [(1, 4), (2, 3), (3, 3)])
def test_carcassonne_is_one_complete_city_for_farmers(fields, points):
    assert scores(count("base-B 0,-2 0 field1", fields=fields)) == [points, 0]


def test_at_the_end_the_market_sends_followers_to_any_field():
    game = count(*GIFT, enter("market"), PASS)
    assert (asked(game), game.view(None)["final_reinforcements"]) == (("reinforce", 1), True)
    assert refusal(game, reinforce(-2, 1, "city1")) == "not_in_quarter"
    assert scores(go(game, reinforce(-1, -1, "field1"))) == [6, 3]


def test_at_the_end_the_count_still_blocks_his_quarter():
    second_gift = ("base-G -2,2 90 city1", "base-E -2,3 0")
    game = count(*GIFT, enter("castle"), *second_gift, enter("market"), "base-E 0,-2 0", PASS)
    assert refusal(game, reinforce(0, -2, "city1")) == "count_blocks"
    assert scores(game) == [12, 0]


def test_a_reinforcement_spelled_with_the_fairy_s_tile_earns_no_bonus():
    game = played(
        *(*GIFT, enter("castle"), move_count("market")),
        *("base-G -2,2 90 city1", "base-B 0,-2 0", "base-E -2,3 0", {"do": "fairy", "x": -2, "y": 2}),
        reinforce(-2, 2, "city1"),
        SPARE,
        expansions=["count", "princess-dragon"],
    )
    assert scores(game) == [6 + 6 + 3, 6]


def test_nor_does_one_that_joins_a_monastery_on_the_fairy_s_tile():
    game = played(
        *(*GIFT, enter("cathedral")),
        *("base-B 0,-2 0 monastery", "base-B 0,-3 0", "base-B 0,-4 0", {"do": "fairy", "x": 0, "y": -2}),
        reinforce(0, -2, "monastery"),
        expansions=["count", "princess-dragon"],
    )
    assert scores(game) == [6 + 5 + 3, 5]


def test_the_dragon_stays_outside_the_walls():
    steps = [{"do": "dragon", "x": 0, "y": -1}]
    game = played("dragon-26 0,-2 0", "dragon-15 0,-3 0", *steps, expansions=["count", "princess-dragon"])
    assert refusal(game, {"do": "dragon", "x": 0, "y": 0}) == "dragon_kept_out"
