from games.engine import Game
from games.tables.table import Table


def leaders(table: Table, game: Game) -> list[int]:
    """Who would win if the match ended now. If all who still play are level, nobody does."""
    standings, playing = table.standings(game.view(None)), game.seats_playing()
    best = max(standings[position] for position in playing)
    ahead = [position for position in playing if standings[position] == best]
    return [] if ahead == playing else ahead
