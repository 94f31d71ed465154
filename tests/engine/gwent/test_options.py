import pytest

from games.engine import InvalidSetup, start
from games.engine.gwent.decks import Flaw, Shortcoming
from tests.engine.gwent.script import (
    NORTH,
    seen,
    starter_deck,
)

DECK = starter_deck(NORTH)
CARDS = DECK["cards"]
DEAL = {"decks": [CARDS, CARDS]}


def refused(**arguments):
    with pytest.raises(InvalidSetup) as caught:
        start("gwent", **arguments)
    return caught.value


@pytest.mark.parametrize("players", [1, 3])
def test_gwent_is_for_two(players):
    assert refused(players=players).code == "player_count"


def test_an_unknown_option_is_refused():
    assert refused(options={"fields": 3}).code == "unknown_option"


@pytest.mark.parametrize("name", ["edition", "swapped", "decks"])
@pytest.mark.parametrize("value", [None, 1, "", "Tabletop", [], ["deck"], {}, [DECK], [DECK] * 3, (DECK, DECK)])
def test_an_option_of_the_wrong_shape_is_refused(name, value):
    assert refused(options={name: value}).code == "bad_option"


@pytest.mark.parametrize(
    "deck",
    [
        None,
        CARDS,
        {},
        DECK | {"name": "Mine"},
        {"faction": DECK["faction"], "cards": CARDS},
        DECK | {"faction": ["monsters"]},
        DECK | {"leader": None},
        DECK | {"cards": "ves"},
        DECK | {"cards": dict.fromkeys(CARDS, 1)},
        DECK | {"cards": [*CARDS, ["ves"]]},
    ],
)
def test_a_deck_of_the_wrong_shape_is_refused(deck):
    error = refused(options={"decks": [DECK, deck]})
    assert error.code == "bad_option"
    assert "seat 1" in error.reason


def test_an_illegal_deck_is_refused_with_its_seat_and_shortcomings():
    error = refused(options={"decks": [DECK, DECK | {"cards": [*CARDS, "ves"]}]})
    assert (error.code, error.seat) == ("illegal_deck", 1)
    assert error.shortcomings == [Shortcoming(Flaw.TOO_MANY_COPIES, "ves", 2, 1)]
    assert error.reason == "The deck of seat 1 is not legal. It has 2 copies of ves, and may have 1."


def test_the_reason_stays_short_and_printable_whatever_the_deck_holds():
    cards = [f"\ud800{number}" * 1000 for number in range(100)]
    assert len(refused(options={"decks": [DECK | {"cards": cards}, DECK]}).reason.encode()) < 1000


@pytest.mark.parametrize(
    "deal",
    [
        {},
        {"first": 0},
        DEAL | {"tiles": []},
        *({"decks": decks} for decks in (None, "ab", [CARDS], [CARDS] * 3, [CARDS, None], [CARDS, [*CARDS, 1]])),
        *({"decks": [CARDS, cards]} for cards in (CARDS[1:], [*CARDS, "ves"], [*CARDS[1:], "cow"])),
        *(DEAL | {"first": first} for first in (2, -1, True, 1.0, "0", None, [])),
        *(DEAL | {"picks": picks} for picks in (None, "ves", [1], [["ves"]], {})),
    ],
)
def test_a_bad_deal_is_refused(deal):
    assert refused(options={"decks": [DECK, DECK]}, deal=deal).code == "bad_deal"


def test_the_seed_tosses_the_coin_that_a_deal_leaves_out():
    games = [start("gwent", options={"decks": [DECK, DECK]}, seed=str(seed), deal=DEAL) for seed in range(20)]
    assert {seen(game, "starter") for game in games} == {0, 1}
