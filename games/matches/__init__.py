"""Every change to a match. Pages, tasks and admin call these functions and never write a match themselves."""

from games.matches.clocks.lateness import claim_forfeit, give_more_time
from games.matches.clocks.reading import read_clocks
from games.matches.clocks.sweep import keep_time
from games.matches.ending import annul
from games.matches.errors import AlreadyPlayed, Refused, Stale
from games.matches.log import log_of
from games.matches.orders import set_orders
from games.matches.playing import resign, submit
from games.matches.replay import rebuild, scene_of
from games.matches.seating import cancel, decline, invite, join, leave, open_match, withdraw

__all__ = [
    "AlreadyPlayed",
    "Refused",
    "Stale",
    "annul",
    "cancel",
    "claim_forfeit",
    "decline",
    "give_more_time",
    "invite",
    "join",
    "keep_time",
    "leave",
    "log_of",
    "open_match",
    "read_clocks",
    "rebuild",
    "resign",
    "scene_of",
    "set_orders",
    "submit",
    "withdraw",
]
