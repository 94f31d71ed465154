"""What has just happened, for a player who comes back after days."""

from collections import Counter
from collections.abc import Sequence

from games.engine import Json
from games.engine.gwent.cards import CARDS
from games.tables.scene import Scene

Place = tuple[int, str, str]  # a side, a row and a card


def latest_turn(events: Sequence[Json], seat: int | None = None) -> Sequence[Json]:
    """The events from the start of that seat's latest turn, or of anyone's, until now."""
    starts = [at for at, event in enumerate(events) if _starts_a_turn(event) and seat in (None, event["seat"])]
    return events[starts[-1] :] if starts else []


def last_play(scene: Scene) -> list[Json]:
    """The opponent's latest turn of this round. For a spectator, either player's."""
    turn: list[Json] = []
    for event in latest_turn(scene.events, None if scene.viewer is None else 1 - scene.viewer):
        if event["type"] == "round_began":
            return []
        turn.append(event)
    following = (at for at, event in enumerate(turn) if at and _starts_a_turn(event))
    return turn[: next(following, None)]


def arrivals(events: Sequence[Json]) -> Counter[Place]:
    """The cards that these events put into rows and horn slots."""
    arrived = Counter[Place]()
    for event in events:
        if event["type"] == "mustered":
            arrived.update((event["seat"], CARDS[card].rows[0], card) for card in event["cards"])
        elif event["type"] in ("played", "revived", "summoned", "moved", "horn") and event["row"]:
            arrived[event["side" if "side" in event else "seat"], event["row"], event["card"]] += 1
    return arrived


def newly_drawn(scene: Scene) -> Counter[str]:
    """The cards that the viewer has drawn since they last moved."""
    events = latest_turn(scene.events, scene.viewer)
    return Counter(card for event in events if event["type"] == "received" for card in event["cards"])


def _starts_a_turn(event: Json) -> bool:
    return event["type"] in ("redrew", "played", "leader") or (event["type"] == "passed" and not event["unasked"])
