from collections import Counter
from random import Random

import pytest

from games.engine import start
from games.engine.carcassonne.expansions import EXPANSIONS
from games.engine.carcassonne.tiles import TILES
from tests.engine.carcassonne.script import SPARE, answer, played, told


def played_on(game, moves=1000):
    chance = Random(0)
    for _ in range(moves):
        if game.waiting_for():
            answer(game, chance.choice(game.legal_moves(game.waiting_for()[0])))
    return game


def drawn(game):
    return [tile for (tile,) in told(game, "drawn", "tile")]


@pytest.mark.parametrize("moves", [0, 5, 40, 200])
def test_a_sample_looks_the_same_and_plays_out_the_same_box(moves):
    game = played_on(start("carcassonne", 3, {"expansions": list(EXPANSIONS)}, seed="box"), moves)
    sample = game.sample(1, "afresh")
    assert (sample.view(1), sample.events(1)) == (game.view(1), game.events(1))
    assert Counter(sample.pile.tiles) == Counter(game.pile.tiles)
    assert sample.pile.tiles != game.pile.tiles


def test_a_sample_owes_nothing_to_the_order_or_the_seed():
    game = played_on(start("carcassonne", 2, {"expansions": ["princess-dragon"]}, seed="one"), 3)
    twin = game.copy()
    twin.pile.tiles.reverse()
    twin.pile.seed = "another"
    assert drawn(played_on(game.sample(0, "a"))) == drawn(played_on(twin.sample(0, "a")))
    assert drawn(played_on(game.sample(0, "a"))) != drawn(played_on(game.sample(0, "b")))


def test_a_sampled_river_still_comes_first_and_ends_in_its_lake():
    sample = start("carcassonne", 2, {"expansions": ["river"]}, seed="river").sample(0, "afresh")
    to_come = sample.pile.tiles  # one of the ten middle tiles is in hand
    assert [tile.set for tile in to_come[:11]] == ["river"] * 10 + ["base"]
    assert "lake" in to_come[9].marks


def test_a_sample_does_not_tell_what_a_deal_holds():
    one, other = (played(SPARE, *[rest] * 5).sample(0, "afresh") for rest in ("base-U", "base-V"))
    assert one.view(0)["tiles_left"] == 5
    assert drawn(played_on(one)) == drawn(played_on(other))


def test_dragon_tiles_put_under_a_deal_stay_at_the_bottom():
    dragon, volcano = (next(tile.id for tile in TILES.values() if mark in tile.marks) for mark in ("dragon", "volcano"))
    deal = {"tiles": [dragon, volcano, SPARE, SPARE, SPARE]}
    game = played_on(start("carcassonne", 2, {"expansions": ["princess-dragon"]}, deal=deal), 1)
    assert [game.sample(0, seed).pile.tiles[-1].id for seed in "abc"] == [dragon] * 3


def test_a_discarded_tile_does_not_come_back():
    game = played("base-E 0,-1 180", "base-C", SPARE)  # the only all-city tile, and no city is open
    game.pile.tiles += [TILES[SPARE]] * 68
    played_on(game, 1)
    assert told(game, "discarded", "tile") == [("base-C",)]
    assert TILES["base-C"] not in game.sample(0, "afresh").pile.tiles
