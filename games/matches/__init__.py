"""Every change to a match. Pages, tasks and admin call these functions and never write a match themselves."""

from games.matches.ending import annul
from games.matches.errors import AlreadyPlayed, Refused, Stale
from games.matches.log import log_of
from games.matches.orders import set_orders
from games.matches.playing import resign, submit
from games.matches.reminders import queue_due_reminders
from games.matches.replay import rebuild, scene_of
from games.matches.seating import cancel, decline, invite, join, leave, open_match, withdraw

__all__ = [
    "AlreadyPlayed",
    "Refused",
    "Stale",
    "annul",
    "cancel",
    "decline",
    "invite",
    "join",
    "leave",
    "log_of",
    "open_match",
    "queue_due_reminders",
    "rebuild",
    "resign",
    "scene_of",
    "set_orders",
    "submit",
    "withdraw",
]
