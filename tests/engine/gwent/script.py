"""Positions and moves in few words. A list of cards is written as ids between spaces."""

import pytest

from games.engine import IllegalMove, start
from games.engine.gwent.battlefield import Weather
from games.engine.gwent.cards import CARDS, ROWS, STARTER_DECKS

PASS = {"do": "pass"}
LEADER = {"do": "leader"}
RESIGN = {"do": "resign"}
TABLETOP, VIDEO_GAME = EDITIONS = ["tabletop", "video-game"]

COMMANDO = "blue-stripes-commando"
EXPERT = "kaedweni-siege-expert"
GERALT = "geralt-of-rivia"
BOVINE = "bovine-defense-force"
SCOUT = "dol-blathanna-scout"
MEDIC = "dun-banner-medic"
SPY = "prince-stennis"
HORN = "commanders-horn"
FROST, FOG, RAIN = "biting-frost", "impenetrable-fog", "torrential-rain"
# A leader of each faction that has nothing to do in most positions
NORTH, NILFGAARD = "foltest-lord-commander", "emhyr-imperial-majesty"
SCOIATAEL, MONSTERS = "francesca-pureblood", "eredin-king-of-the-wild-hunt"


def play(card, row=None, target=None):
    return {"do": "play", "card": card} | ({"row": row} if row else {}) | ({"target": target} if target else {})


def choose(card, row=None):
    return play(card, row) | {"do": "choose"}


def redraw(*cards):
    return {"do": "redraw", "cards": list(cards)}


def starter_deck(leader):
    return STARTER_DECKS[CARDS[leader].faction].as_json() | {"leader": leader}


def dealt(mine=NORTH, theirs=NORTH, first=0, picks="", seed="", **options):
    """The opening, with these leaders' starter decks stacked in order of id."""
    decks = [starter_deck(mine), starter_deck(theirs)]
    deal = {"decks": [sorted(deck["cards"]) for deck in decks], "first": first, "picks": picks.split()}
    return start("gwent", options={"decks": decks, **options}, seed=seed, deal=deal)


def position(theirs=None, *, weather="", edition=TABLETOP, picks="", seed="", **mine):
    """Seat 0 to move in round 1. Each seat is described by the arguments of `_arrange`; the weather is seat 1's."""
    sides = [mine, dict(theirs or {})]
    game = dealt(*(side.pop("leader", NORTH) for side in sides), picks=picks, seed=seed, edition=edition)
    if game.step == "first":
        game.play(game.active, {"do": "first", "seat": 0})
    for seat in (0, 1):
        game.play(seat, redraw())
    for seat, side in enumerate(sides):
        _arrange(game, seat, **side)
    game.field.weather = tuple(Weather(card, 1) for card in _cards(weather))
    return game


def _arrange(game, seat, hand="ves", deck="", discards="", horns="", gems=2, passed=False, **rows):
    player = game.seats[seat]
    player.hand, player.deck, player.discards = _cards(" ".join(sorted(hand.split()))), _cards(deck), _cards(discards)
    player.gems, player.has_passed = gems, passed
    game.field.horns[seat] = dict.fromkeys(horns.split(), CARDS[HORN])
    game.field.sides[seat] = {row: tuple(_cards(rows.pop(row, ""))) for row in ROWS}
    assert not rows


def _cards(text):
    return [CARDS[id_] for id_ in text.split()]


def run(game, *moves):
    """Each move is made by the seat waited for."""
    for move in moves:
        game.play(game.waiting_for()[0], move)
    return game


def seen(game, key, seat=0):
    return game.view(seat)[key]


def row_of(game, side, row):
    return [card["card"] for card in seen(game, "battlefield")[side][ROWS.index(row)]["cards"]]


def told(game, type_, seat=0):
    """The facts of each event of this type."""
    events = [event for event in game.events(seat) if event["type"] == type_]
    return [{key: event[key] for key in event.keys() - {"type", "move", "reveals"}} for event in events]


def refusal(game, move, seat=0):
    """The code with which the move is refused. The game must be as it was."""
    before = game.view(seat), game.events(seat)
    with pytest.raises(IllegalMove) as refused:
        game.play(seat, move)
    assert (game.view(seat), game.events(seat)) == before
    return refused.value.code
