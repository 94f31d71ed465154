import pytest

from games.engine import start
from games.engine.gwent.cards import ids
from tests.engine.gwent.script import (
    COMMANDO,
    FROST,
    HORN,
    MONSTERS,
    NORTH,
    SCOIATAEL,
    TABLETOP,
    VIDEO_GAME,
    dealt,
    redraw,
    run,
    seen,
    starter_deck,
    told,
)

# The Northern Realms starter deck in order of id begins with these ten, then two Dragon Hunters and a Decoy.
HUNTER = "crinfrid-reavers-dragon-hunter"
HAND = ["ballista", FROST, *[COMMANDO] * 3, "catapult", "catapult", "clear-weather", HORN, HUNTER]


def test_the_default_game_is_northern_realms_against_nilfgaard_on_the_tabletop():
    view = start("gwent").view(None)
    assert (view["factions"], view["hand_sizes"], view["deck_sizes"]) == (
        ["northern-realms", "nilfgaard"],
        [10, 10],
        [17, 17],
    )
    assert (view["options"], view["step"]) == ({"edition": TABLETOP, "swapped": "discard"}, "redraw")


def test_a_lone_scoiatael_says_who_starts_before_any_card_is_drawn():
    game = dealt(NORTH, SCOIATAEL, first=0)
    assert (game.waiting_for(), seen(game, "hand_sizes"), seen(game, "starter")) == ([1], [0, 0], None)
    assert game.legal_moves(1) == [{"do": "first", "seat": 0}, {"do": "first", "seat": 1}]
    assert run(game, {"do": "first", "seat": 1}, redraw(), redraw()).waiting_for() == [1]


def test_the_coin_decides_between_two_scoiatael():
    assert told(dealt(SCOIATAEL, SCOIATAEL, first=1), "first") == [{"seat": 1, "chosen_by": None}]


def test_the_seed_tosses_the_coin_and_shuffles_each_deck_apart():
    games = [start("gwent", options={"decks": [starter_deck(NORTH)] * 2}, seed=str(seed)) for seed in range(20)]
    assert {seen(game, "starter") for game in games} == {0, 1}
    assert len({tuple(seen(game, "hand", seat)) for game in games for seat in (0, 1)}) == 40


def test_each_distinct_redraw_is_listed_once():
    game = dealt()
    assert (game.waiting_for(), seen(game, "hand")) == ([0, 1], HAND)
    assert len(game.legal_moves(0)) == 1 + 7 + 21 + 2  # none; seven ids; their pairs; two ids held twice


def test_swapped_cards_reach_the_discard_pile_once_both_have_answered():
    game = run(dealt(), redraw("catapult", "ballista"))
    assert (seen(game, "redrawn"), seen(game, "discards")) == ([True, False], [[], []])
    assert (seen(game, "set_aside"), seen(game, "hand").count(HUNTER)) == (["ballista", "catapult"], 3)
    assert "ballista" not in repr([game.view(None), game.events(None)])
    run(game, redraw(FROST))
    assert (seen(game, "discards"), seen(game, "set_aside")) == ([["ballista", "catapult"], [FROST]], [])
    assert (seen(game, "hand_sizes"), seen(game, "deck_sizes")) == ([10, 10], [15, 16])


@pytest.mark.parametrize("options", [{"edition": VIDEO_GAME}, {"swapped": "deck"}])
def test_swapped_cards_go_under_a_dealt_deck_in_order_of_id(options):
    game = run(dealt(**options), redraw("catapult", "ballista"), redraw())
    assert ids(game.seats[0].deck[-3:]) == ["yarpen-zigrin", "ballista", "catapult"]
    assert (seen(game, "discards"), seen(game, "deck_sizes")) == ([[], []], [17, 17])


def test_the_option_overrides_the_video_game_too():
    game = run(dealt(edition=VIDEO_GAME, swapped="discard"), redraw("ballista"), redraw())
    assert seen(game, "discards") == [["ballista"], []]


def test_swapped_cards_are_shuffled_in_only_after_the_draw():
    places = set()
    for seed in range(30):
        game = start("gwent", options={"swapped": "deck"}, seed=str(seed))
        card = next(card for card in game.seats[0].hand if card.copies == 1)
        game.play(0, redraw(card.id))
        places.add(game.seats[0].deck.index(card))
    assert len(places) > 8


@pytest.mark.parametrize("swapped", ["deck", "discard"])
def test_neither_the_order_of_a_list_nor_that_of_the_redraws_matters(swapped):
    outcomes = []
    for way in (1, -1):
        decks = [deck | {"cards": deck["cards"][::way]} for deck in map(starter_deck, (NORTH, MONSTERS))]
        game = start("gwent", options={"decks": decks, "swapped": swapped}, seed="order")
        for seat in [0, 1][::way]:
            game.play(seat, redraw(*seen(game, "hand", seat)[::9][::way]))
        outcomes.append([(game.view(seat), game.seats[seat].deck) for seat in (0, 1)])
    assert outcomes[0] == outcomes[1]
