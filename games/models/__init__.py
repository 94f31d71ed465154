from games.models.deck import Deck
from games.models.invitation import Invitation
from games.models.match import Match
from games.models.move import Move
from games.models.outbox import Mail
from games.models.seat import Seat

__all__ = ["Deck", "Invitation", "Mail", "Match", "Move", "Seat"]
