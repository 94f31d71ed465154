"""Gwent positions for the table's tests, and a reader of the table's links."""

import json
import random
from functools import partial
from urllib.parse import parse_qs

from games import engine
from games.engine.gwent.cards import CARDS
from games.engine.gwent.decks import MAX_SPECIALS, MIN_UNITS, cards_for
from games.tables import Scene, table_for

NAMES = ("anna", "bruno")
LEADERS = [card.id for card in CARDS.values() if card.kind == "leader"]
TABLE = table_for("gwent")
PASS, LEADER, KEEP = {"do": "pass"}, {"do": "leader"}, {"do": "redraw", "cards": []}


def play(card, **details):
    return {"do": "play", "card": card, **details}


def choose(card, **details):
    return {"do": "choose", "card": card, **details}


def deck_topped_with(leader, top):
    """A legal deck that begins with these cards, and goes on with units that have no ability."""
    faction = CARDS[leader].faction
    plain = [card for card in cards_for(faction) if card.kind == "unit" and not card.abilities and card.id not in top]
    rest = [card.id for card in plain for _ in range(card.copies)]
    return {"faction": faction, "leader": leader, "cards": [*top, *rest]}


def dealt(anna, bruno=(), leaders=("foltest-siegemaster", "foltest-siegemaster"), moves=()):
    """Both have kept hands that hold these cards. Anna started, and the moves were made by whoever was to move."""
    decks = [deck_topped_with(leader, top) for leader, top in zip(leaders, (anna, bruno), strict=True)]
    game = engine.start("gwent", 2, {"decks": decks}, deal={"decks": [deck["cards"] for deck in decks], "first": 0})
    for move in (KEEP, KEEP, *moves):
        game.play(game.waiting_for()[0], move)
    return game


def deal(monkeypatch, match, decks, **fixed):
    """Give a stored match these decks, each in the order of its list."""
    for seat, deck in enumerate(decks):
        match.seats.filter(position=seat).update(deck=deck)
    monkeypatch.setattr(
        engine, "start", partial(engine.start, deal={"decks": [deck["cards"] for deck in decks]} | fixed)
    )


def random_game(leader, chance):
    decks = []
    for each in (leader, chance.choice(LEADERS)):
        faction = CARDS[each].faction
        copies = [card for card in cards_for(faction) for _ in range(card.copies)]
        chance.shuffle(copies)
        units = sorted((card for card in copies if card.kind == "unit"), key=lambda card: not card.abilities)
        specials = [card for card in copies if card.kind == "special"]
        cards = [card.id for card in units[:MIN_UNITS] + specials[:MAX_SPECIALS]]
        decks.append({"faction": faction, "leader": each, "cards": cards})
    options = {"decks": decks, "edition": chance.choice(["tabletop", "video-game"])}
    return engine.start("gwent", 2, options, seed=str(chance.random()))


def positions(leader, seed=0):
    """A random game between that leader and another: before each of its moves, and at its end."""
    chance = random.Random(f"{leader} {seed}")
    game = random_game(leader, chance)
    while waited_for := game.waiting_for():
        yield game
        moves = game.legal_moves(waited_for[0])
        game.play(waited_for[0], chance.choices(moves, [0.6 if move == PASS else 1 for move in moves])[0])
    yield game


def scene_for(game, seat, draft=(), pick=""):
    return Scene.of(game, NAMES, seat, 1 if seat in game.waiting_for() else None, draft, pick)


def table_of(game, seat, draft=(), pick=""):
    return TABLE.context(scene_for(game, seat, draft, pick))


def read_link(address):
    query = parse_qs(address.removeprefix("?"))
    return json.loads(query["moves"][0]), query.get("pick", [""])[0]
