from functools import partial

import pytest

from tests.engine.carcassonne.script import (
    PASS,
    RESIGN,
    SPARE,
    answer,
    asked,
    deploy,
    go,
    place,
    played,
    refusal,
    scores,
    settled,
    told,
)

tale = partial(played, expansions=["princess-dragon"])
with_traders = partial(played, expansions=["princess-dragon", "traders-builders"])

VOLCANO = "dragon-26 0,1 0"


def dragon(x, y):
    return {"do": "dragon", "x": x, "y": y}


def fairy(x, y):
    return {"do": "fairy", "x": x, "y": y}


def princess(x, y, owner, feature="city1"):
    return {"do": "princess", "x": x, "y": y, "feature": feature, "owner": owner, "piece": "follower"}


def fairy_points(game):
    events = [event for event in settled(game).events(None) if event.get("source") == "fairy"]
    return [(event["seat"], event["points"], event["occasion"]) for event in events]


class TestVolcano:
    def test_it_gets_the_dragon_and_takes_no_piece_but_the_fairy_may_move(self):
        game = tale("base-U 1,0 0 road1", "base-U -1,0 0", VOLCANO, SPARE)
        assert game.legal_moves(0) == [fairy(1, 0), PASS]
        assert refusal(game, deploy(0, 1, "field1")) == "dragon_tile"
        assert (game.view(None)["dragon"], game.view(None)["no_deploying"]) == ({"x": 0, "y": 1}, "dragon_tile")

    def test_under_a_deal_dragon_tiles_set_aside_go_to_the_bottom_in_order(self):
        game = tale("dragon-20", "dragon-15", VOLCANO, "base-B 0,2 0", PASS)
        assert told(game, "set_aside", "tile") == [("dragon-20",), ("dragon-15",)]
        assert (game.view(None)["tile"], game.view(None)["tiles_left"]) == ("dragon-20", 1)

    def test_dragon_tiles_stay_out_for_want_of_a_volcano(self):
        view = settled(tale("dragon-20", "base-U 1,0 0 road1")).view(None)
        assert (view["winners"], view["set_aside"], view["tiles_left"]) == ([0], ["dragon-20"], 1)

    def test_a_last_tile_set_aside_ends_the_game_after_the_fairy_s_point(self):
        game = tale("base-U 1,0 0 road1", "base-B 0,1 0", "base-B 0,2 0", fairy(1, 0), "base-B 0,3 0", "dragon-20")
        assert fairy_points(game) == [(0, 1, "turn"), (0, 3, "road")]
        assert game.view(None)["winners"] == [0]

    def test_the_shuffle_waits_so_that_the_whole_turn_can_be_previewed(self):
        game = tale("dragon-20", "base-U 1,0 0 road1", "base-U -1,0 0", PASS, "dragon-26")
        assert game.preview(0, [place(0, 1, 0), fairy(1, 0)]).view(0)["fairy"] == {"x": 1, "y": 0}


class TestWalk:
    def down_a_lane(self, players):
        """The volcano at 0,1, seven tiles south of it, and the dragon tile that sets it walking at 1,0."""
        lane = [f"base-B 0,{y} 0" for y in range(2, 9)]
        return tale(VOLCANO, *lane, "dragon-20 1,0 0", PASS, SPARE, players=players)

    def test_six_steps_go_round_the_table_from_the_active_seat(self):
        game = go(self.down_a_lane(3), *(dragon(0, y) for y in range(2, 8)))
        assert [seat for (seat,) in told(game, "dragon_moved", "seat")] == [2, 0, 1, 2, 0, 1]
        assert (asked(game), game.view(None)["dragon_trail"]) == (("place", 0), [])

    def test_only_a_step_with_one_way_to_go_is_forced(self):
        game = self.down_a_lane(2)
        assert game.forced_move(0) is None
        answer(game, dragon(0, 2))
        assert (game.forced_move(1), game.forced_move(0)) == (dragon(0, 3), None)
        assert game.view(None)["dragon_trail"] == [{"x": 0, "y": 1}, {"x": 0, "y": 2}]
        assert game.view(None)["dragon_steps_left"] == 5

    @pytest.mark.parametrize(
        ("move", "code"),
        [
            (dragon(0, 1), "dragon_been_there"),
            (dragon(0, 4), "dragon_out_of_reach"),
            (dragon(1, 2), "dragon_out_of_reach"),
            (PASS, "cannot_pass"),
        ],
    )
    def test_a_refused_step_says_why(self, move, code):
        assert refusal(go(self.down_a_lane(2), dragon(0, 2)), move) == code

    def test_the_walk_ends_early_at_a_dead_end(self):
        game = go(self.down_a_lane(2), dragon(0, 0), dragon(1, 0))
        assert (told(game, "dragon_stuck", "steps_left"), asked(game)) == ([(4,)], ("place", 1))

    @pytest.mark.parametrize(("leaver", "walkers"), [(0, [1, 2, 1, 2, 1]), (1, [0, 2, 0, 2, 0]), (2, [0, 1, 0, 1, 0])])
    def test_the_others_finish_the_walk_of_a_seat_that_resigns(self, leaver, walkers):
        game = go(self.down_a_lane(3), dragon(0, 2))
        game.play(leaver, RESIGN)
        for y, seat in enumerate(walkers, start=3):
            game.play(seat, dragon(0, y))
        assert asked(game) == ("place", 1 if leaver == 0 else 0)

    def test_the_view_names_the_seat_that_steps_and_drops_the_walk_when_the_game_ends(self):
        game = go(self.down_a_lane(2), dragon(0, 2))
        assert (game.view(None)["active"], game.view(None)["asked"]) == (0, 1)
        view = go(game, RESIGN).view(None)
        assert (view["asked"], view["dragon_trail"], view["dragon_steps_left"]) == (None, [], 0)

    def test_a_follower_eaten_does_not_score_the_city_just_completed(self):
        game = tale(VOLCANO, "dragon-15 0,-1 180 city1", dragon(0, 0), dragon(0, -1), SPARE)
        assert (scores(game), told(game, "returned", "reason")) == ([0, 0], [("dragon",)])

    def test_the_fairy_keeps_the_dragon_off_her_tile(self):
        game = tale("base-U 1,0 0 road1", VOLCANO, "dragon-20 -1,0 0", fairy(1, 0), dragon(0, 0))
        assert refusal(game, dragon(1, 0)) == "fairy_protects"

    def test_the_extra_move_is_kept_when_the_dragon_eats_the_builder(self):
        turns = ("base-U -1,0 0 road1", VOLCANO, "base-U 1,0 0 road1 builder", "base-B 0,2 0", "dragon-20 2,0 0")
        game = with_traders(*turns, dragon(0, 0), dragon(1, 0), dragon(2, 0), SPARE)
        assert told(game, "returned", "piece", "reason") == [("builder", "dragon")]
        assert (asked(game), game.view(None)["extra_move"]) == (("place", 0), True)

    def test_a_pig_goes_home_with_its_last_farmer(self):
        turns = ("base-U -1,0 0 field1", VOLCANO, "base-U 1,0 0 field1 pig", "dragon-20 2,0 0")
        game = with_traders(*turns, dragon(0, 0), dragon(-1, 0), SPARE)
        assert told(game, "returned", "piece", "reason") == [("follower", "dragon"), ("pig", "orphan")]


class TestPortal:
    def test_a_follower_may_go_to_any_free_feature_not_yet_scored(self):
        game = tale("base-E 0,-1 180", "base-U -1,0 0 road1", VOLCANO, "dragon-11 1,0 0")
        assert game.view(None)["portal_open"]
        assert refusal(game, deploy(0, -1, "city1")) == "feature_complete"
        assert refusal(game, deploy(0, 0, "road1")) == "feature_occupied"
        assert refusal(game, deploy(0, 1, "field1")) == "dragon_tile"
        assert scores(go(game, deploy(0, -1, "field1"))) == [0, 3 + 3]

    def test_a_feature_that_the_portal_tile_just_completed_may_be_chosen(self):
        assert scores(tale("dragon-08 0,-1 180", deploy(0, 0, "city1"), SPARE)) == [2, 0]

    def test_the_builder_does_not_go_through(self):
        game = with_traders("base-U -1,0 0 road1", "base-B 0,1 0", "dragon-11 0,2 0")
        assert refusal(game, deploy(0, 0, "road1", "builder")) == "not_new_tile"

    def test_it_works_on_the_extra_move_s_tile(self):
        road = ("base-U 1,0 0 road1", "base-B 0,1 0", "base-U 2,0 0 road1 builder", "base-B 0,2 0", "base-U 3,0 0")
        game = with_traders(*road, "dragon-11 0,3 0", deploy(0, 1, "monastery"))
        assert told(game, "deployed", "seat", "kind")[-1] == (0, "monastery")


class TestPrincess:
    def test_she_must_send_a_knight_home_and_then_only_the_fairy_may_move(self):
        game = tale("base-G 0,-1 90 city1", "base-E 0,1 180 city1", "base-B 1,1 0", "dragon-03 0,-2 180", SPARE)
        assert game.legal_moves(1) == [princess(0, -1, owner=0)]
        assert refusal(game, princess(0, 1, owner=1)) == "not_princess_city"
        assert refusal(game, princess(0, -1, owner=1)) == "no_such_knight"
        answer(game, princess(0, -1, owner=0))
        assert game.legal_moves(1) == [fairy(0, 1), PASS]
        assert refusal(game, deploy(0, -2, "field1")) == "princess_came"
        assert go(game, fairy(0, 1)).view(None)["fairy"] == {"x": 0, "y": 1}

    def test_she_takes_one_s_own_knight_even_from_the_fairy_s_tile_and_spares_the_builder(self):
        turns = ("base-G 0,-1 90 city1", "base-B 0,1 0", "base-G 0,-2 90 city1 builder", "base-B 0,2 0")
        game = with_traders(*turns, "base-B 0,3 0", fairy(0, -1), "base-B 0,4 0", "dragon-03 0,-3 180")
        assert game.legal_moves(0) == [princess(0, -1, owner=0)]
        answer(game, princess(0, -1, owner=0))
        assert told(game, "returned", "piece", "reason") == [("follower", "princess"), ("builder", "orphan")]

    def test_without_a_knight_her_tile_is_an_ordinary_one(self):
        assert scores(tale("dragon-03 0,-1 180 city1")) == [2, 0]

    def test_she_does_not_come_if_the_seat_resigns(self):
        game = tale("base-G 0,-1 90 city1", "dragon-03 0,-2 180", RESIGN, SPARE, players=3)
        assert (asked(game), told(game, "returned")) == (("place", 2), [])


class TestFairy:
    def test_she_moves_only_to_another_tile_with_one_s_own_follower(self):
        turns = ("base-U 1,0 0 road1", "base-B 0,1 0 monastery", "base-B 0,2 0", fairy(1, 0), "base-B 0,3 0")
        game = tale(*turns, "base-B 0,4 0")
        assert refusal(game, fairy(1, 0)) == "fairy_already_there"
        assert refusal(game, fairy(0, 1)) == "no_own_follower"

    def test_she_gives_a_point_at_each_turn_s_start_and_three_at_scoring_and_then_stays(self):
        turns = ("base-A 1,0 90 road1", "base-B 0,1 0", "base-B 0,2 0", fairy(1, 0), "base-B 0,3 0")
        game = tale(*turns, "base-A -1,0 270", "base-B 0,4 0", SPARE)
        assert fairy_points(game) == [(0, 1, "turn"), (0, 3, "road")]
        assert game.view(None)["fairy"] == {"x": 1, "y": 0}

    def test_two_seats_earn_her_bonus_from_one_feature(self):
        both = ("base-U 1,0 0 field1", "dragon-11 2,0 0", deploy(1, 0, "field2"))
        game = tale(*both, "base-A -1,0 270", fairy(1, 0), "base-E 0,-1 180")
        assert sorted(fairy_points(game)) == [(0, 3, "field"), (1, 1, "turn"), (1, 3, "field")]
        assert scores(game) == [3 + 3, 1 + 3 + 3]  # the two fields have become one, which supplies a city

    def test_two_followers_of_one_seat_earn_her_point_and_her_bonus_once(self):
        both = ("base-U 1,0 0 field1", "base-B 0,1 0", "dragon-11 2,0 0", deploy(1, 0, "field2"), "base-B 0,2 0")
        game = tale(*both, "base-A -1,0 270", fairy(1, 0), "base-B 0,3 0", "base-B 0,4 0")
        assert fairy_points(game) == [(0, 1, "turn"), (0, 3, "field")]

    @pytest.mark.parametrize(("piece", "feature"), [("builder", "road1"), ("pig", "field1")])
    def test_a_lone_builder_or_pig_on_her_tile_earns_nothing(self, piece, feature):
        turns = (f"base-U 1,0 0 {feature}", "base-B 0,1 0", f"base-U 2,0 0 {feature} {piece}")
        joined = ("dragon-11 0,2 0", deploy(2, 0, "field2"), "base-E 0,-1 180", "base-B 1,1 0", fairy(2, 0))
        game = with_traders(*turns, *joined, "base-B 2,1 0")
        assert fairy_points(game) == [(1, 3, "field")]
