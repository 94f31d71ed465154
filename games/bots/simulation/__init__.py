"""Bots against each other, on the engine alone."""

from games.bots.simulation.contest import PLAYERS, Contest
from games.bots.simulation.tally import Tally

__all__ = ["PLAYERS", "Contest", "Tally"]
