import pytest

from games.tables.gwent.forecast import forecast
from tests.engine.gwent.script import position
from tests.tables.gwent.scenes import LEADER, LEADERS, PASS, dealt, play, positions, scene_for, table_of

NORTH, NILFGAARD = "foltest-siegemaster", "emhyr-relentless"
ROUND_LOST = [PASS, play("ves"), PASS]  # by anna; bruno starts the next


@pytest.mark.parametrize(
    ("leaders", "moves", "tone", "words"),
    [
        ((NORTH, NORTH), [play("ves"), PASS], "success", "You would win this round, 5 to 0."),
        (
            (NORTH, NORTH),
            [LEADER, play("ves")],
            "warning",
            "Suppose bruno passes too. You would lose this round, 0 to 5.",
        ),
        ((NORTH, NORTH), [], "warning", "you would both lose a gem"),
        ((NILFGAARD, NORTH), [], "success", "You would win this round, 0 to 0."),
        ((NORTH, NILFGAARD), [], "warning", "You would lose this round, 0 to 0."),
        ((NORTH, NORTH), [*ROUND_LOST, play("catapult")], "error", "0 to 8, and with it the match."),
        ((NORTH, NORTH), [*ROUND_LOST, PASS], "error", "tied at 0, and you would lose the match."),
        ((NORTH, NORTH), [PASS, PASS, PASS], "warning", "the match drawn"),
    ],
)
def test_passing_tells_what_is_at_stake(leaders, moves, tone, words):
    hands = [["ves", "catapult"] if leader == NORTH else [] for leader in leaders]
    told = forecast(scene_for(dealt(*hands, leaders, moves), 0, [PASS]))
    assert told.tone == tone
    assert words in told.text


def test_the_warning_of_a_lost_match_comes_exactly_when_the_pass_loses_it():
    verdicts = set()
    for leader in LEADERS:
        for game in positions(leader):
            view = game.view(None)
            if view["step"] == "turn" and view["passed"][1 - (seat := view["active"])]:
                preview = game.preview(seat, [PASS]).view(None)
                if len(preview["rounds"]) == len(view["rounds"]) + 1:
                    is_lost = preview["winners"] == [1 - seat]
                    assert (forecast(scene_for(game, seat, [PASS])).tone == "error") == is_lost
                    verdicts.add(is_lost)
    assert verdicts == {True, False}


def test_a_scorch_names_its_victims_and_the_scores():
    game = dealt(["ves", "scorch"], ["catapult"], moves=[play("ves"), play("catapult")])
    assert forecast(scene_for(game, 0, [play("scorch")])).text == "It burns Catapult. Score after this: 5 to 0."


def test_a_pass_that_ends_the_round_is_shown_on_that_rounds_battlefield():
    table = table_of(dealt(["ves"], moves=[play("ves"), PASS]), 0, [PASS])
    assert [row.strength for row in table["near"].rows] == [5, 0, 0]
    assert (table["near"].player.score, table["rounds"]) == (5, [])


@pytest.mark.parametrize("leader", ["foltest-lord-commander", "emhyr-imperial-majesty", "eredin-treacherous"])
@pytest.mark.parametrize("their_gems", [1, 2])
def test_a_card_that_ends_the_round_is_drawn_in_its_row(leader, their_gems):
    game = position({"passed": True, "gems": their_gems, "siege": "catapult"}, leader=leader, melee="ves", hand="ves")
    table = table_of(game, 0, [play("ves")])
    melee = table["near"].rows[0]
    assert (melee.strength, [unit.mark.classes for unit in melee.units]) == (10, ["", "is-planned"])
    assert table["far"].rows[0].strength == 8
    assert "your last play, so the round ends. You would win this round, 10 to 8" in table["forecast"].text


def test_what_the_next_round_brings_is_not_marked_on_this_one():
    game = position({"passed": True}, leader="emhyr-imperial-majesty", melee="bovine-defense-force", ranged="cow")
    assert table_of(game, 0, [PASS])["near"].rows[0].units[0].mark.classes == ""
