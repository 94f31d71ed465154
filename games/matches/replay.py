"""No engine state is stored: a match becomes a game by replaying its log."""

from collections.abc import Sequence

from games import engine
from games.matches.decks import with_decks
from games.models import Match, Seat
from games.tables import Scene


def rebuild(match: Match) -> engine.Game:
    options = with_decks(match.table, match.options, match.seats.order_by("position").values_list("deck", flat=True))
    game = engine.start(match.game, match.players, options, match.seed, revision=match.revision)
    for position, move in match.moves.standing().values_list("seat__position", "data"):
        game.play(position, move)
    return game


def scene_of(match: Match, viewer: Seat | None, draft: Sequence[engine.Move] = (), pick: str = "") -> Scene:
    """The match as that seat, or a spectator, may know it. An illegal draft raises `IllegalMove`.

    The viewer was read before the log is, so its question is never newer than the position shown with it:
    an answer to an outdated position is always refused as stale.
    """
    return Scene.of(
        rebuild(match),
        names=[seat.name for seat in match.seats.select_related("user")],
        viewer=viewer.position if viewer else None,
        question=viewer.question if viewer and viewer.is_waited_for else None,
        draft=draft,
        pick=pick,
        is_halted=not match.takes_moves,
    )
