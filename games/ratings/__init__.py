"""A rating for each player and game. Whoever calls the functions that write holds the lock of the match."""

from games.ratings.ledger import count, make_friendly, take_back

__all__ = ["count", "make_friendly", "take_back"]
