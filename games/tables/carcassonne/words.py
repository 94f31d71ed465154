"""The names of things on the table."""

from django.utils.translation import gettext_lazy as _

from games.engine import Json
from games.engine.carcassonne.tiles import Space

PIECES = {
    "follower": _("Follower"),
    "big": _("Big follower"),
    "builder": _("Builder"),
    "pig": _("Pig"),
    "fairy": _("Fairy"),
}
GOODS = {"wine": _("wine"), "grain": _("grain"), "cloth": _("cloth")}
KINDS = {"city": _("city"), "road": _("road"), "field": _("field"), "monastery": _("monastery"), "river": _("river")}
EDGES = {"C": "city", "R": "road", "F": "field", "W": "river"}
MARKS = {
    "inn": _("inn"),
    "cathedral": _("cathedral"),
    "besieged": _("besieged"),
    "princess": _("princess"),
    "carcassonne": _("beside Carcassonne"),
    **GOODS,
}
QUARTERS = {"castle": _("Castle"), "blacksmith": _("Blacksmith"), "cathedral": _("Cathedral"), "market": _("Market")}
QUARTER_SERVES = {"castle": _("cities"), "blacksmith": _("roads"), "cathedral": _("monasteries"), "market": _("fields")}
DIRECTIONS = {(0, -1): _("north"), (1, 0): _("east"), (0, 1): _("south"), (-1, 0): _("west")}


def space_of(thing: Json) -> Space:
    return thing["x"], thing["y"]


def direction(start: Json, end: Json) -> str:
    return str(DIRECTIONS[end["x"] - start["x"], end["y"] - start["y"]])
