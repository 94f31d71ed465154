"""Whether a seat that is asked again after its own move has a new turn, or only the rest of the old one."""

from games import engine


def mark(game: engine.Game, position: int, view: engine.Json | None = None) -> engine.Json:
    view = view or game.view(None)
    return {"step": view["step"], "active": view["active"], "events": game.count_events(position)}


def is_new_turn(began: engine.Json | None, game: engine.Game, position: int, view: engine.Json | None = None) -> bool:
    """It is, if play has come round to the step that began the turn, has changed hands, or has revealed something.

    Any other question could have been answered in the same submission, so splitting a turn gains no time.
    """
    if not began:
        return True
    view = view or game.view(None)
    if view["step"] == began["step"] or view["active"] != began["active"]:
        return True
    return any(event["reveals"] for event in game.events(position)[began["events"] :])
