from functools import partial

from tests.engine.carcassonne.script import (
    SPARE,
    played,
    scores,
    settled,
    told,
)

king = partial(played, expansions=["king-scout"])


def test_the_first_complete_city_sets_the_record_and_equalling_it_is_not_enough():
    game = settled(king("base-H 0,-1 0", "base-E 0,-2 180", SPARE))
    assert game.view(None)["king"] == {"seat": 0, "size": 2, "worth": 2}
    assert game.view(None)["robber"] == {"seat": None, "size": 0, "worth": 0}


def test_a_larger_city_takes_the_king_whoever_owns_it_and_he_scores_every_complete_city():
    game = king("base-H 0,-1 0", "base-B 0,1 0", "base-G 0,-2 90 city1", "base-E 0,-3 180")
    assert scores(game) == [6, 2]
    assert told(game, "title_taken", "seat", "title", "size", "previous") == [(0, "king", 2, None), (1, "king", 3, 0)]


def test_the_robber_scores_every_complete_road():
    game = king("base-W 1,0 0", "base-A -1,0 270", "base-A 2,0 90")
    assert scores(game) == [0, 2]
    assert told(game, "scored", "source", "final") == [("robber", True)]


def test_an_incomplete_city_sets_no_record():
    assert scores(king("base-G 0,-1 90 city1")) == [2, 0]


def test_carcassonne_counts_for_the_king_but_sets_no_record():
    assert scores(played("base-B 0,-2 0", expansions=["king-scout", "count"])) == [0, 0]
    assert scores(played("base-E 2,1 270", expansions=["king-scout", "count"])) == [2, 0]
