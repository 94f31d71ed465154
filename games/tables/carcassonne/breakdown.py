"""Scores, source by source."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from games.engine import Json
from games.tables.scene import Scene

# Each row's name, and the expansion without which it is left out.
ROWS = {
    "road": (_("Roads"), None),
    "inn": (_("Inn roads"), "inns-cathedrals"),
    "city": (_("Cities"), None),
    "cathedral": (_("Cathedral cities"), "inns-cathedrals"),
    "besieged": (_("Besieged cities"), "cathars"),
    "monastery": (_("Monasteries"), None),
    "field": (_("Fields"), None),
    "pig": (_("Pigs"), "traders-builders"),
    "goods": (_("Goods"), "traders-builders"),
    "fairy": (_("Fairy"), "princess-dragon"),
    "king": (_("King"), "king-scout"),
    "robber": (_("Robber"), "king-scout"),
}


@dataclass(frozen=True)
class Subtotal:
    source: str
    points: list[int]  # by seat


def breakdown(scene: Scene) -> list[Subtotal]:
    return subtotals(scene.view, scene.events)


def subtotals(view: Json, events: Iterable[Json]) -> list[Subtotal]:
    sums: Counter[tuple[str, int]] = Counter()
    for event in events:
        if event["type"] == "scored":
            for row, points in _shares(event):
                sums[row, event["seat"]] += points
    in_play = [None, *view["options"]["expansions"]]
    return [
        Subtotal(str(name), [sums[row, seat] for seat in range(len(view["scores"]))])
        for row, (name, expansion) in ROWS.items()
        if expansion in in_play
    ]


def _shares(event: Json) -> Iterator[tuple[str, int]]:
    if event["source"] == "field":
        pig = sum(2 if "besieged" in city["marks"] else 1 for city in event["supplied"] if "pig" in city["marks"])
        yield from [("field", event["points"] - pig), ("pig", pig)]
    else:
        marked = (mark for mark in ("besieged", "cathedral", "inn") if mark in event["marks"])
        yield next(marked, event["source"]), event["points"]
