import pytest

from tests.engine.gwent.script import (
    COMMANDO,
    EDITIONS,
    FROST,
    GERALT,
    HORN,
    PASS,
    SPY,
    play,
    position,
    row_of,
    run,
    seen,
    told,
)


def test_weather_hits_both_sides_and_later_arrivals_and_a_duplicate_adds_nothing():
    game = run(
        position({"hand": "ves ves"}, hand=f"{FROST} ves", melee="fiend", weather=FROST), play(FROST), play("ves")
    )
    assert (seen(game, "scores"), seen(game, "weather_rows")) == ([1, 1], ["melee"])
    assert seen(game, "weather") == [{"card": FROST, "seat": 1}, {"card": FROST, "seat": 0}]


def test_cleared_weather_goes_to_whoever_played_it():
    game = position({"passed": True}, hand=f"{FROST} clear-weather ves", weather="skellige-storm")
    run(game, play(FROST), play("clear-weather"))
    assert (seen(game, "weather"), seen(game, "discards")) == ([], [[FROST, "clear-weather"], ["skellige-storm"]])


@pytest.mark.parametrize("card", ["clear-weather", "scorch"])
def test_a_special_may_be_played_to_no_effect(card):
    assert seen(run(position(hand=card, melee=GERALT), play(card)), "discards") == [[card], []]


def test_a_horn_needs_only_an_empty_slot():
    game = position(hand=HORN, melee="dandelion", horns="ranged")
    assert game.legal_moves(0) == [play(HORN, "melee"), play(HORN, "siege"), PASS]


@pytest.mark.parametrize("edition", EDITIONS)
def test_scorch_burns_the_strongest_plain_units_together(edition):
    theirs = {"melee": f"{COMMANDO} {COMMANDO}", "siege": "catapult"}
    game = run(position(theirs, edition=edition, hand="scorch", melee=f"{GERALT} fiend"), play("scorch"))
    assert (seen(game, "scores"), seen(game, "discards")[1]) == ([21, 0], [COMMANDO, COMMANDO, "catapult"])
    assert told(game, "scorched")[0]["victims"][2] == {"side": 1, "row": "siege", "card": "catapult", "strength": 8}


def test_a_burnt_spy_goes_to_the_pile_of_the_side_it_lay_on():
    game = run(position({"hand": "scorch"}, hand=f"{SPY} ves"), play(SPY), play("scorch"))
    assert seen(game, "discards") == [[], [SPY, "scorch"]]


def test_a_decoy_takes_the_place_of_a_plain_unit_of_my_side():
    game = position({"melee": "fiend"}, hand="decoy", melee=f"{SPY} {GERALT} decoy ves ves")
    assert game.legal_moves(0) == [play("decoy", "melee", SPY), play("decoy", "melee", "ves"), PASS]
    run(game, play("decoy", "melee", SPY))
    assert (row_of(game, 0, "melee"), seen(game, "hand")) == (["decoy", GERALT, "decoy", "ves", "ves"], [SPY])
