"""A seat's chance of winning, once a round is over. The figures are fitted to games between normal bots."""

from math import exp
from typing import Final

from games.bots.gwent.worth import reserve
from games.engine.gwent.game import Gwent

# In points of strength.
SPARE_GEM: Final = 8
CARD_IN_HAND: Final = 1.5  # whatever it is, it lets its holder wait
SPREAD: Final = 10  # the advantage that multiplies the odds by e
CLOSE_FINISH: Final = 6

DRAW: Final = 0.4
MARGIN_SHARE: Final = 0.3


def prospects(game: Gwent, seat: int) -> float:
    if game.winners is not None:
        return _at_the_end(game, seat)
    player, opponent, scores = game.seats[seat], game.seats[1 - seat], game.field.scores()
    advantage = reserve(player) + scores[seat] - reserve(opponent) - scores[1 - seat]
    bonus = SPARE_GEM * (player.gems - opponent.gems) + CARD_IN_HAND * (len(player.hand) - len(opponent.hand))
    return _chance((advantage + bonus) / SPREAD)


def _at_the_end(game: Gwent, seat: int) -> float:
    """A narrow loss in one sample is a win in another, so the margin counts a little. What was left over is margin."""
    scores, won = game.results[-1].scores, float(seat in game.winners) if game.winners else DRAW
    margin: float = scores[seat] - scores[1 - seat]
    if game.winners:
        margin += reserve(game.seats[seat]) if won else -reserve(game.seats[1 - seat])
    return (1 - MARGIN_SHARE) * won + MARGIN_SHARE * _chance(margin / CLOSE_FINISH)


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -50)))
