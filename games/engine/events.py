"""Things that happened. Logs, mails and previews are all told from events."""

from typing import Any, Final

from games.engine.moves import Json

# A bare tuple, as a game makes hundreds:
# - the only seat that may know of it, or None for everyone
# - its type
# - the number of the move that caused it, from 1, or 0 during setup
# - whether it shows chance or a secret that the mover could not know beforehand
# - its facts
Event = tuple[int | None, str, int, bool, Json]

_FLAT: Final = frozenset({str, int, bool, type(None)})


def known_to(seat: int | None, events: list[Event]) -> list[Event]:
    return [event for event in events if event[0] is None or event[0] == seat]


def as_json(event: Event) -> Json:
    _, type_, move, reveals, facts = event
    told = {"type": type_, "move": move, "reveals": reveals, **facts}
    for key, value in facts.items():
        if type(value) not in _FLAT:
            told[key] = _detached(value)
    return told


def _detached(value: Any) -> Any:
    """A copy as plain JSON data, so that a caller cannot reach into the game's history."""
    if isinstance(value, (list, tuple)):
        return [item if type(item) in _FLAT else _detached(item) for item in value]
    if isinstance(value, dict):
        return {key: item if type(item) in _FLAT else _detached(item) for key, item in value.items()}
    return value
