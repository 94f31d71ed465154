import pytest

from tests.engine.gwent.script import (
    BOVINE,
    EDITIONS,
    GERALT,
    MEDIC,
    PASS,
    SCOUT,
    SPY,
    TABLETOP,
    VIDEO_GAME,
    choose,
    play,
    position,
    row_of,
    run,
    seen,
    told,
)

INVADER = {"leader": "emhyr-invader"}


def test_an_agile_unit_goes_where_the_move_says():
    game = position(hand=SCOUT)
    assert game.legal_moves(0) == [play(SCOUT, "melee"), play(SCOUT, "ranged"), PASS]
    assert seen(run(game, play(SCOUT, "ranged")), "rows")[0] == [0, 6, 0]


@pytest.mark.parametrize(
    ("deck", "hand"), [("ves thaler cow", ["thaler", "ves"]), ("cow", ["cow"]), ("", [])], ids=["full", "one", "empty"]
)
def test_a_spy_crosses_over_and_draws_up_to_two(deck, hand):
    game = run(position(hand=SPY, deck=deck), play(SPY))
    assert (seen(game, "scores"), seen(game, "hand"), seen(game, "gems")) == ([0, 5], hand, [2, 2])
    assert told(game, "played") == [{"seat": 0, "card": SPY, "side": 1, "row": "melee"}]
    assert told(game, "drew", None)[-1] == {"seat": 0, "count": len(hand), "reason": "spy"}


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_chain_of_medics_is_one_turn(edition):
    game = position(edition=edition, hand="yennefer-of-vengerberg", discards=f"{MEDIC} {SPY}", deck="cow ves thaler")
    run(game, play("yennefer-of-vengerberg"), choose(MEDIC))
    assert (seen(game, "step"), seen(game, "choice", 1)) == ("choose", {"for": "medic", "card": MEDIC})
    run(game, choose(SPY))
    assert (seen(game, "scores"), seen(game, "hand"), game.waiting_for()) == ([12, 5], ["cow", "ves"], [1])


def test_a_medic_must_revive_and_is_asked_even_about_one_option():
    game = run(position(hand=f"{MEDIC} ves", discards=f"fiend fiend {GERALT} scorch decoy"), play(MEDIC))
    assert (game.legal_moves(0), game.forced_move(0)) == ([choose("fiend")], None)


def test_a_medic_without_a_plain_unit_asks_nothing():
    assert run(position({"discards": "ves"}, hand=MEDIC, discards=GERALT), play(MEDIC)).waiting_for() == [1]


def test_a_revived_agile_unit_chooses_its_row():
    game = run(position(hand=MEDIC, discards=SCOUT), play(MEDIC))
    assert game.legal_moves(0) == [choose(SCOUT, "melee"), choose(SCOUT, "ranged")]
    assert seen(run(game, choose(SCOUT, "ranged")), "rows")[0] == [0, 6, 5]


@pytest.mark.parametrize("invader", [INVADER, {"theirs": INVADER}])
def test_the_invader_makes_either_medic_random_and_an_agile_unit_goes_to_melee(invader):
    game = run(position(hand=MEDIC, discards=f"cow {SCOUT} ves", picks=SCOUT, **invader), play(MEDIC))
    assert told(game, "revived") == [{"seat": 0, "card": SCOUT, "side": 0, "row": "melee", "at_random": True}]
    assert (seen(game, "rows")[0], game.waiting_for()) == ([6, 0, 5], [1])


def test_a_revived_muster_card_musters_but_not_from_the_pile():
    game = run(position(hand=MEDIC, discards="nekker nekker", deck="nekker"), play(MEDIC), choose("nekker"))
    assert (row_of(game, 0, "melee"), seen(game, "discards")[0]) == (["nekker"] * 2, ["nekker"])


def test_a_revived_row_scorch_burns():
    game = run(position({"ranged": "milva"}, hand=MEDIC, discards="toad"), play(MEDIC), choose("toad"))
    assert seen(game, "scores") == [12, 0]


@pytest.mark.parametrize(("edition", "score", "from_hand"), [(TABLETOP, 4, 0), (VIDEO_GAME, 6, 1)])
def test_muster_takes_from_the_hand_only_in_the_video_game(edition, score, from_hand):
    game = run(position(edition=edition, hand="nekker nekker", deck="nekker"), play("nekker"))
    assert (seen(game, "scores")[0], seen(game, "hand_sizes")[0]) == (score, 1 - from_hand)
    assert told(game, "mustered")[0]["from_hand"] == from_hand


@pytest.mark.parametrize(
    ("edition", "rows", "deck"), [(TABLETOP, [8, 0, 6], []), (VIDEO_GAME, [8, 0, 0], ["arachas-behemoth"])]
)
def test_muster_calls_a_head_only_on_the_tabletop(edition, rows, deck):
    game = run(position(edition=edition, hand="arachas", deck="arachas-behemoth arachas"), play("arachas"))
    assert (seen(game, "rows")[0], seen(game, "deck")) == (rows, deck)


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_head_calls_its_group_and_the_deck_keeps_its_order(edition):
    game = position({"passed": True}, edition=edition, hand=f"arachas-behemoth {SPY}", deck="ves arachas thaler cow")
    run(game, play("arachas-behemoth"), play(SPY))
    assert (seen(game, "rows")[0], seen(game, "deck")) == ([4, 0, 6], ["cow"])


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize(
    ("theirs", "score"),
    [
        pytest.param({"melee": f"{GERALT} redanian-foot-soldier"}, 15, id="heroes count and are passed over"),
        pytest.param({"melee": "ves rainfarn", "siege": "catapult"}, 9 + 8, id="a row of 9 is safe"),
        pytest.param({"melee": "ves forktail"}, 0, id="a row of 10 loses all its strongest"),
    ],
)
def test_a_row_scorch_needs_ten_in_the_facing_row(edition, theirs, score):
    game = run(position(theirs, edition=edition, hand="villentretenmerth"), play("villentretenmerth"))
    assert seen(game, "scores") == [7, score]


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("moves", [[play("scorch")], [PASS, PASS], [play("decoy", "ranged", "cow")]])
def test_a_cow_that_leaves_the_battlefield_summons(edition, moves):
    game = run(position(edition=edition, hand="scorch decoy ves", ranged="cow"), *moves)
    assert seen(game, "rows") == [[8, 0, 0], [0, 0, 0]]
    assert told(game, "summoned") == [{"seat": 0, "card": BOVINE, "row": "melee", "by": "cow"}]


def test_a_summoned_unit_leaves_the_game_instead_of_being_discarded():
    game = run(position(hand="scorch", melee=BOVINE), play("scorch"))
    assert (seen(game, "scores"), seen(game, "discards")) == ([0, 0], [["scorch"], []])


def test_a_summoned_unit_can_be_decoyed_and_played_again():
    game = position({"passed": True}, hand="decoy ves", melee=BOVINE)
    assert row_of(run(game, play("decoy", "melee", BOVINE), play(BOVINE)), 0, "melee") == ["decoy", BOVINE]
