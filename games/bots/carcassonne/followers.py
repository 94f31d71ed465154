"""What it is worth to have followers to spare."""

from math import sqrt
from typing import Final

# In points, fitted to games between normal bots. At the start, stranding one of seven costs about 5, and one of two 10.
WORTH_PER_TURN: Final = 0.06
WORTH_OVER_THE_GAME: Final = 1.55
WORTH_IN_HAND: Final = 0.7
NEXT_FEW_TURNS: Final = 5
CROWDING: Final = 0.6  # followers compete for the same few good places


def worth_of_followers(in_hand: int, coming_back: float, turns: int) -> float:
    """Do not strand followers while there are turns to use them in, and keep one in hand for a quick score."""
    followers = in_hand + coming_back
    over_the_game = WORTH_PER_TURN * followers * turns + WORTH_OVER_THE_GAME * _use_of(followers, turns)
    return over_the_game + WORTH_IN_HAND * _use_of(in_hand, min(turns, NEXT_FEW_TURNS))


def _use_of(followers: float, turns: int) -> float:
    """The last follower is worth most, each further one less, and those beyond the turns left nothing."""
    followers = min(followers, turns)
    return 2 * sqrt(followers * turns) - CROWDING * followers
