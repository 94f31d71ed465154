"""Every point on which the printed manual and the video game differ."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True, slots=True, eq=False)
class Edition:
    name: str
    musters_from_hand: bool
    musters_heads: bool
    weather_raises_zero: bool
    horn_unit_doubles_itself: bool
    monsters_keep_heroes: bool
    swapped: str  # where the opening swap sends its cards, unless the option of that name says otherwise


TABLETOP: Final = Edition(
    "tabletop",
    musters_from_hand=False,
    musters_heads=True,
    weather_raises_zero=True,
    horn_unit_doubles_itself=True,
    monsters_keep_heroes=True,
    swapped="discard",
)
VIDEO_GAME: Final = Edition(
    "video-game",
    musters_from_hand=True,
    musters_heads=False,
    weather_raises_zero=False,
    horn_unit_doubles_itself=False,
    monsters_keep_heroes=False,
    swapped="deck",
)
EDITIONS: Final = {edition.name: edition for edition in (TABLETOP, VIDEO_GAME)}
