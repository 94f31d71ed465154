"""The figures and emblems that a page defines once and then uses by name."""

from functools import cache

from django.utils.safestring import SafeString, mark_safe

from games.engine import Json
from games.tables.carcassonne import art

FOLLOWERS = ("follower", "big")
EMBLEMS = ("wine", "grain", "cloth", "king", "robber")
ADDED_BY = {
    "inns-cathedrals": ("big", "big-lying"),
    "traders-builders": ("builder", "pig", "wine", "grain", "cloth"),
    "king-scout": ("king", "robber"),
    "count": ("count",),
    "princess-dragon": ("dragon", "fairy"),
}


def figure_name(piece: Json) -> str:
    name: str = piece["piece"]
    return f"{name}-lying" if name in FOLLOWERS and piece.get("kind") == "field" else name


def figure_definitions(expansions: list[str]) -> SafeString:
    names = ["follower", "follower-lying", *(name for each in expansions for name in ADDED_BY.get(each, ()))]
    return mark_safe("".join(map(_definition, names)))


@cache
def _definition(name: str) -> str:
    if name in EMBLEMS:
        return f'<g id="figure-{name}" transform="scale(1.4)">{art.emblem(name)}</g>'
    piece, _, lying = name.partition("-")
    return f'<g id="figure-{name}">{art.figure(piece, lying=bool(lying))}</g>'
