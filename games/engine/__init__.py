"""The rules of every game, as plain Python: no Django, no database, JSON in and out."""

from games.engine.catalogue import GAMES, register, start
from games.engine.errors import IllegalMove, InvalidSetup
from games.engine.game import Game
from games.engine.moves import Json, Move

__all__ = ["GAMES", "Game", "IllegalMove", "InvalidSetup", "Json", "Move", "register", "start"]
