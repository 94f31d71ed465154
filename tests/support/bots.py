"""Matches with bots, and a stand-in for the worker that plays them."""

from games import matches
from games.models import Match
from tests.support.matches import NAMES, open_match, play_turns, player


def match_with_bots(*levels, people=1, **settings):
    match = open_match(people + len(levels), bots=levels, **settings)
    for name in NAMES[1:people]:
        matches.join(match, player(name))
    return Match.objects.get(pk=match.pk)


def bot_to_move(match):
    return match.seats.of_bots().to_move().first()


def let_bots_move(match):
    while seat := bot_to_move(match):
        matches.play_bot(seat.pk, seat.question)
    match.refresh_from_db()
    return match


def play_up_to_a_bot(match):
    """The people take their turns. Gives the bot's seat."""
    while not bot_to_move(match):
        play_turns(match)
    return bot_to_move(match)
