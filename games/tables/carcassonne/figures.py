"""The figures that a page defines once and then uses by name."""

from functools import cache

from django.utils.safestring import SafeString, mark_safe

from games.engine import Json
from games.tables.carcassonne import art


def figure_name(piece: Json) -> str:
    return f"{piece['piece']}-lying" if piece["kind"] == "field" else piece["piece"]


@cache
def figure_definitions() -> SafeString:
    figures = {"follower": art.figure("follower"), "follower-lying": art.figure("follower", lying=True)}
    return mark_safe("".join(f'<g id="figure-{name}">{markup}</g>' for name, markup in figures.items()))
