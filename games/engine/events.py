from typing import Any, NamedTuple

from games.engine.moves import Json


class Event(NamedTuple):
    """Something that happened. Logs, mails and previews are all told from events."""

    type: str
    move: int  # the number of the move that caused it, from 1; 0 during setup
    facts: Json
    reveals: bool  # it shows chance or a secret that the mover could not know beforehand
    seen_by: int | None  # the only seat that may know of it; None for everyone

    def as_json(self) -> Json:
        return {"type": self.type, "move": self.move, "reveals": self.reveals, **_detached(self.facts)}


def _detached(value: Any) -> Any:
    """A copy as plain JSON data, so that a caller cannot reach into the game's history."""
    if isinstance(value, dict):
        return {key: _detached(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_detached(item) for item in value]
    return value
