"""Tiles and their parts in a few words, for a reader who may have no picture."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engine.carcassonne.tiles import HALVES, SIDES, Segment, Space
from games.tables.carcassonne import words

KINDS = {"city": _("city"), "road": _("road"), "field": _("field"), "monastery": _("monastery"), "river": _("river")}
EDGES = {"C": "city", "R": "road", "F": "field", "W": "river"}
POINTS = {
    "N": pgettext_lazy("north", "N"),
    "E": pgettext_lazy("east", "E"),
    "S": pgettext_lazy("south", "S"),
    "W": pgettext_lazy("west", "W"),
}
MARKS = {
    "inn": _("inn"),
    "cathedral": _("cathedral"),
    "besieged": _("besieged"),
    "princess": _("princess"),
    "carcassonne": _("beside Carcassonne"),
    **words.GOODS,
}
TILE_MARKS = {
    "volcano": _("Its volcano draws the dragon, so no piece can go on it."),
    "dragon": _("It sets the dragon walking, and the first step is yours."),
    "portal": _("Its portal lets a follower go to a free spot of any tile."),
}


def coordinates(space: Space) -> str:
    return "({}, {})".format(*space)


def segment_in_words(segment: Segment) -> str:
    """As in "city N+E, shield". A field that touches half a side names the corner there."""
    reach = "+".join(str(POINTS[side]) for side in SIDES if side in segment.sides) or _field_reach(segment)
    marks = [gettext("shield")] * segment.shields + [str(MARKS[mark]) for mark in sorted(segment.marks)]
    return ", ".join([f"{KINDS[segment.kind]} {reach}".strip(), *marks])


def _field_reach(field: Segment) -> str:
    whole = [side for side in SIDES if sum(half[0] == side for half in field.halves) == 2]
    corners = [half.upper() for half in HALVES if half in field.halves and half[0] not in whole]
    corners = [corner if corner[0] in "NS" else corner[::-1] for corner in corners]
    places = [*whole, *(corner for corner in dict.fromkeys(corners) if not set(corner) & set(whole))]
    return "+".join("".join(str(POINTS[point]) for point in place) for place in places)
