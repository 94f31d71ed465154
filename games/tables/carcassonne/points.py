"""Where every point came from: a sentence for each, and the sums at the end."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine import Json
from games.tables.scene import Scene

SOURCES = {
    "road": gettext_lazy("Roads"),
    "city": gettext_lazy("Cities"),
    "monastery": gettext_lazy("Monasteries"),
    "field": gettext_lazy("Fields"),
}


@dataclass(frozen=True)
class Subtotal:
    source: str
    points: list[int]  # by seat


def breakdown(scene: Scene) -> list[Subtotal]:
    sums: Counter[tuple[str, int]] = Counter()
    for event in scene.events:
        if event["type"] == "scored":
            sums[event["source"], event["seat"]] += event["points"]
    seats = range(len(scene.names))
    return [Subtotal(str(label), [sums[source, seat] for seat in seats]) for source, label in SOURCES.items()]


def score_sentence(event: Json, name: str) -> str:
    sentence = ngettext(
        "%(feature)s: %(points)d point for %(name)s.", "%(feature)s: %(points)d points for %(name)s.", event["points"]
    )
    return sentence % {"feature": _DESCRIPTIONS[event["source"]](event), "points": event["points"], "name": name}


def _tiles(count: int) -> str:
    return ngettext("%(count)d tile", "%(count)d tiles", count) % {"count": count}


def _road(event: Json) -> str:
    phrase = _("Road of %(tiles)s") if event["complete"] else _("Unfinished road of %(tiles)s")
    return phrase % {"tiles": _tiles(event["tiles"])}


def _city(event: Json) -> str:
    size = _tiles(event["tiles"])
    if shields := event["shields"]:
        phrase = ngettext("%(tiles)s and %(count)d shield", "%(tiles)s and %(count)d shields", shields)
        size = phrase % {"tiles": size, "count": shields}
    return (_("City of %(size)s") if event["complete"] else _("Unfinished city of %(size)s")) % {"size": size}


def _monastery(event: Json) -> str:
    if event["complete"]:
        return _("Monastery with all 8 tiles around it")
    return _("Monastery with %(tiles)s around it") % {"tiles": _tiles(event["tiles"] - 1)}


def _field(event: Json) -> str:
    count = event["cities"]
    return ngettext("Farmers supplying %(count)d city", "Farmers supplying %(count)d cities", count) % {"count": count}


_DESCRIPTIONS = {"road": _road, "city": _city, "monastery": _monastery, "field": _field}
