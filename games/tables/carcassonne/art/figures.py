"""The playing pieces, drawn about 0,0. A player's piece is filled with currentColor."""

from functools import cache

from .markup import line, oval, shape, tag
from .palette import SKIN, WHITE

_OUTLINE = "#241a14"

_FOLLOWER = (
    "M0-15c4.5 0 7 3.5 6.2 8.5L11-3.5c3 2.5 0 6.5-3 4.5L6.5 0 9 9.5 6.5 10l1 4.5h-6L0 10.5l-1.5 4h-6l1-4.5L-9 9.5-6.5 0-8 1"
    "c-3 2-6-2-3-4.5l4.8-3C-7-11.5-4.5-15 0-15z"
)


def _piece(silhouette: str, fill: str, details: str) -> str:
    """A light halo and a dark outline make any colour stand out on any ground."""
    halo = line(silhouette, WHITE, 4.6)
    body = tag("path", d=silhouette, fill=fill, stroke_width=1.4)
    return tag(
        "g",
        halo + body + details,
        fill="none",
        stroke=_OUTLINE,
        stroke_width=0.7,
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def _face(*, asleep: bool) -> str:
    eyes = "M-2.4-9h1.4M1-9h1.4" if asleep else "M-1.4-9.4v.7M1.4-9.4v.7"
    return shape(oval(0, -8.4, 3.7, 3.5), SKIN) + line(eyes + "M-1-6.9q1 .8 2 0", _OUTLINE, 0.8)


@cache
def figure(piece: str, *, lying: bool = False) -> str:
    """A piece as bare elements. A farmer lies down."""
    drawn = _piece(_FOLLOWER, "currentColor", _face(asleep=lying))
    return tag("g", drawn, transform="scale(1 .82)rotate(-90)") if lying else drawn
