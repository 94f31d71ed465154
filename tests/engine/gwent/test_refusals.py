import pytest

from tests.engine.gwent.script import (
    COMMANDO,
    GERALT,
    HORN,
    LEADER,
    MEDIC,
    PASS,
    SCOIATAEL,
    SCOUT,
    choose,
    dealt,
    play,
    position,
    redraw,
    refusal,
    run,
)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (play("fiend"), "not_in_hand"),
        (play("no-such-card"), "not_in_hand"),
        (play(["ves"]), "malformed"),
        (play("ves", "melee"), "malformed"),
        (play(SCOUT), "malformed"),
        (play(SCOUT, "siege"), "wrong_row"),
        (play("scorch", "melee"), "malformed"),
        (play(HORN), "malformed"),
        (play(HORN, "sky"), "wrong_row"),
        (play(HORN, "siege"), "horn_slot_filled"),
        (play("decoy"), "malformed"),
        (play("decoy", "sky", "fiend"), "wrong_row"),
        (play("decoy", "ranged", "fiend"), "bad_decoy_target"),
        (play("decoy", "melee", GERALT), "bad_decoy_target"),
        (play("decoy", "melee", "decoy"), "bad_decoy_target"),
        (play("decoy", "melee", "forktail"), "bad_decoy_target"),
        (LEADER, "leader_passive"),
        (PASS | {"card": "ves"}, "malformed"),
        (choose("ves"), "wrong_step"),
        (redraw(), "wrong_step"),
    ],
    ids=str,
)
def test_in_a_turn(move, code):
    mine = {"hand": f"ves {SCOUT} scorch {HORN} decoy", "deck": "fiend", "melee": f"fiend {GERALT} decoy"}
    game = position({"melee": "forktail"}, leader="emhyr-invader", horns="siege", **mine)
    assert refusal(game, move) == code


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (PASS, "cannot_pass"),
        (play("ves"), "wrong_step"),
        (LEADER, "wrong_step"),
        (choose("ves"), "not_an_option"),
        (choose(GERALT), "not_an_option"),
        (choose("fiend", "melee"), "malformed"),
        (choose(SCOUT), "malformed"),
        (choose(SCOUT, "siege"), "wrong_row"),
    ],
    ids=str,
)
def test_at_a_medics_question(move, code):
    game = run(position(hand=f"{MEDIC} ves", discards=f"fiend {SCOUT} {GERALT}"), play(MEDIC))
    assert refusal(game, move) == code


@pytest.mark.parametrize(("move", "code"), [(choose(SCOUT, "melee"), "malformed"), (choose("ves"), "not_an_option")])
def test_at_a_leaders_question(move, code):
    assert refusal(run(position(leader="eredin-bringer-of-death", discards=SCOUT), LEADER), move) == code


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (redraw(COMMANDO, COMMANDO, COMMANDO), "too_many_swapped"),
        (redraw("ballista", "ballista"), "not_in_hand"),
        (redraw("ballista", "ves"), "not_in_hand"),
        (redraw("ballista", ["ves"]), "malformed"),
        ({"do": "redraw", "cards": "ves"}, "malformed"),
        (PASS, "cannot_pass"),
        (play("ballista"), "wrong_step"),
    ],
    ids=str,
)
def test_at_the_redraw(move, code):
    assert refusal(dealt(), move) == code


def test_a_seat_redraws_once():
    assert refusal(run(dealt(), redraw()), redraw()) == "not_your_turn"


@pytest.mark.parametrize(("seat", "code"), [(2, "bad_starter"), (-1, "bad_starter"), (True, "malformed")])
def test_when_saying_who_starts(seat, code):
    assert refusal(dealt(SCOIATAEL), {"do": "first", "seat": seat}) == code
