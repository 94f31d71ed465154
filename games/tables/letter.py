"""A table as a mail shows it, and what reading a typed move needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext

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
    """The sections alone are enough to play. A viewer who is not waited for has no choices and no how-to."""

    picture: str  # a self-contained SVG whose width and height are in pixels, drawn to be shown at half that size
    alt: str
    position: list[Section]
    choices: list[Section] = field(default_factory=list)
    how_to_answer: list[Section] = field(default_factory=list)  # of use only where a reply can be received
    scores_heading: str = field(default_factory=lambda: gettext("Scores"))
