import pytest

from games import bots, engine
from games.engine import PASS

EVERY_EXPANSION = ["river", "inns-cathedrals", "traders-builders", "king-scout", "cathars", "count", "princess-dragon"]


class Planner(bots.Bot):
    """Lays the tile and passes, and then plans a move that the next tile will never allow."""

    def easy(self):
        return [self.moves[0], PASS, {"do": "nonsense"}]

    def normal(self):
        return [self.moves[0]]

    def hard(self):
        return [self.moves[-1]]


@pytest.fixture
def planner(monkeypatch):
    monkeypatch.setitem(bots.BOTS, "carcassonne", Planner)


@pytest.mark.parametrize(("name", "options"), [("gwent", {}), ("carcassonne", {"expansions": EVERY_EXPANSION})])
def test_random_submissions_are_accepted_to_the_end_of_a_game(name, options):
    game = engine.start(name, options=options, seed="a")
    while waiting := game.waiting_for():
        game = game.after(waiting[0], bots.choose_at_random(game, waiting[0], str(len(game.last_played))))
    assert game.winners is not None


def test_a_bot_is_asked_until_its_turn_is_whole(planner):
    game = engine.start("carcassonne", seed="a")
    assert [move["do"] for move in bots.choose(game, 0, "normal", "b")] == ["place", "deploy"]
    assert game.view(0) == engine.start("carcassonne", seed="a").view(0)


def test_a_plan_ends_with_the_move_that_reveals(planner):
    game = engine.start("carcassonne", seed="a")
    assert bots.choose(game, 0, bots.Level.EASY, "b") == [game.legal_moves(0)[0], PASS]


def test_a_game_without_a_bot_is_played_at_random(monkeypatch):
    monkeypatch.delitem(bots.BOTS, "gwent", raising=False)
    game = engine.start("gwent", seed="a")
    assert bots.choose(game, 0, bots.Level.HARD, "b") == bots.choose_at_random(game, 0, "b")


def test_a_seat_that_is_not_waited_for_has_no_submission():
    with pytest.raises(ValueError, match="nothing to decide"):
        bots.choose(engine.start("carcassonne"), 1, bots.Level.EASY, "")


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="Level"):
        bots.choose(engine.start("gwent"), 0, "unbeatable", "")
