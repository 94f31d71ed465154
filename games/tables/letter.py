"""A table as a mail shows it, and what reading a typed move needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from games.engine import Move
from games.tables.scene import Scene

Look = Callable[[Sequence[Move]], Scene]  # the viewer's scene with that draft; an illegal one raises IllegalMove


class Unclear(Exception):
    """A typed line names no legal move. The message says why, in the player's language, and betrays no secret."""


@dataclass(frozen=True)
class Section:
    """Plain text, not yet escaped. A line is one item of a list, and may be wrapped anywhere."""

    heading: str
    lines: list[str]


@dataclass(frozen=True)
class Letter:
    """The sections alone are enough to play. For a viewer who is not waited for, the last two lists are empty."""

    picture: str  # a self-contained SVG whose width and height are in pixels, drawn to be shown at half that size
    alt: str
    position: list[Section]
    choices: list[Section] = field(default_factory=list)
    how_to_answer: list[Section] = field(default_factory=list)  # of use only where a reply can be received
