"""A past for the demo's players, so that they have ratings, and a lobby with enough in it to filter."""

import random
from collections.abc import Sequence
from datetime import timedelta
from itertools import cycle

from django.utils import timezone

from accounts.models import User
from games import matches
from games.models import Mail, Match
from games.models.pace import PACES
from games.models.rating import FIRST_RATING, PROVISIONAL_MATCHES
from games.tables import Table

BETWEEN_MATCHES = timedelta(days=4)


def stage_season(table: Table, players: Sequence[User]) -> None:
    """Rated matches that end by resignation, since playing each one out would make the demo slow to start."""
    chance = random.Random(table.game)
    size = min(table.player_counts[-1], 3)
    count = PROVISIONAL_MATCHES * len(players) // size - 1  # one short, so that some ratings stay provisional
    waiting = cycle(players)
    for number in range(count):
        # Those named first tend to win.
        winner, *losers = sorted(
            (next(waiting) for _ in range(size)), key=lambda user: players.index(user) + chance.gauss(0, 2)
        )
        match = matches.open_match(winner, table.game, size, is_rated=True, is_public=True)
        for user in losers:
            matches.join(match, user)
        for user in reversed(losers):
            matches.resign(match.seats.get(user=user))
        ended = timezone.now() - (count - number) * BETWEEN_MATCHES
        Match.objects.filter(pk=match.pk).update(created_at=ended, started_at=ended, changed_at=ended, ended_at=ended)
        Mail.objects.filter(match=match).delete()
        if (number + 1) * size % len(players) == 0:
            waiting = cycle(chance.sample(players, len(players)))


def stage_lobby(table: Table, hosts: Sequence[User]) -> None:
    for number, (host, pace) in enumerate(zip(hosts, PACES, strict=False)):
        matches.open_match(
            host,
            table.game,
            table.player_counts[number % len(table.player_counts)],
            table.fullest_options if number % 2 else None,
            pace=pace,
            in_lobby=True,
            is_rated=number != 1,
            lowest_rating=FIRST_RATING - 100 if number == 2 else None,
        )
