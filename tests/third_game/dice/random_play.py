"""What the random-play test needs to know about the game."""

from games.engine import Reason
from tests.third_game.dice.game import BANK, THROW, DiceReason

GAME = "dice"
REASONS = [*Reason, *DiceReason]
SETUPS = [{"players": players, "options": {"mercy": mercy}} for players in (2, 3, 4) for mercy in (False, True)]


def check_totals(game):
    banked = [event for event in game.events(None) if event["type"] == "banked"]
    totals = [sum(event["points"] for event in banked if event["seat"] == seat) for seat in range(game.players)]
    assert game.view(None)["scores"] == totals


def with_other_secrets(game, seat, chance):
    """The throws to come are the only secret, and no seat knows more of them than another."""
    return game.sample(0, "another")


def plausible_moves(game, chance):
    return [THROW, BANK]


def is_other_spelling(game, seat, move):
    return False
