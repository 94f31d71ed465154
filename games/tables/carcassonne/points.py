"""A sentence that explains each score."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine import Json
from games.tables.carcassonne import words

MARKS = {
    "inn": gettext_lazy("with an inn"),
    "cathedral": gettext_lazy("with a cathedral"),
    "besieged": gettext_lazy("under siege"),
    "pig": gettext_lazy("with the pig"),
}


def score_sentence(event: Json, name: str) -> str:
    sentence = ngettext(
        "%(reason)s: %(points)d point for %(name)s.", "%(reason)s: %(points)d points for %(name)s.", event["points"]
    )
    return sentence % {"reason": _REASONS[event["source"]](event), "points": event["points"], "name": name}


def _tiles(count: int) -> str:
    return ngettext("%(count)d tile", "%(count)d tiles", count) % {"count": count}


def _with_marks(phrase: str, event: Json) -> str:
    if not event["marks"]:
        return phrase
    marked = ", ".join([phrase, *(str(MARKS[mark]) for mark in event["marks"])])
    return _("%(feature)s (%(rate)d each)") % {"feature": marked, "rate": event["rate"]}


def _road(event: Json) -> str:
    phrase = _("Road of %(tiles)s") if event["complete"] else _("Unfinished road of %(tiles)s")
    return _with_marks(phrase % {"tiles": _tiles(event["tiles"])}, event)


def _city(event: Json) -> str:
    size = _tiles(event["tiles"])
    if shields := event["shields"]:
        phrase = ngettext("%(tiles)s and %(count)d shield", "%(tiles)s and %(count)d shields", shields)
        size = phrase % {"tiles": size, "count": shields}
    phrase = _("City of %(size)s") if event["complete"] else _("Unfinished city of %(size)s")
    return _with_marks(phrase % {"size": size}, event)


def _monastery(event: Json) -> str:
    if event["complete"]:
        return _("Monastery with all 8 tiles around it")
    return _("Monastery with %(tiles)s around it") % {"tiles": _tiles(event["tiles"] - 1)}


def _field(event: Json) -> str:
    count, supplied = event["cities"], event["supplied"]
    parts = [
        ngettext("Farmers supplying %(count)d city", "Farmers supplying %(count)d cities", count) % {"count": count}
    ]
    if besieged := sum("besieged" in city["marks"] for city in supplied):
        parts.append(ngettext("%(count)d under siege", "%(count)d under siege", besieged) % {"count": besieged})
    if "pig" in event["marks"]:
        parts.append(str(MARKS["pig"]))
    shows_sum = event["marks"] and count > 1
    return ", ".join(parts) + (f" ({' + '.join(str(city['points']) for city in supplied)})" if shows_sum else "")


def _fairy(event: Json) -> str:
    if event["occasion"] == "turn":
        return _("A turn begun beside the fairy")
    return _("The fairy’s bonus for a follower %(where)s") % {"where": words.WHERE[event["occasion"]]}


def _goods(event: Json) -> str:
    return _("Most %(goods)s (%(count)d)") % {"goods": words.GOODS[event["marks"][0]], "count": event["tokens"]}


_REASONS: dict[str, Callable[[Json], str]] = {
    "road": _road,
    "city": _city,
    "monastery": _monastery,
    "field": _field,
    "fairy": _fairy,
    "goods": _goods,
    "king": lambda event: _("The King, 1 for each finished city"),
    "robber": lambda event: _("The Robber, 1 for each finished road"),
}
