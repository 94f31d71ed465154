"""The pictures of Carcassonne's tiles and pieces, drawn from the tile data as SVG."""

from .badges import badge
from .citadel import quarter_spot
from .figures import figure
from .geometry import SIZE
from .marks import emblem
from .shapes import shape
from .tiles import spot, tile_signs, tile_sketch, tile_svg

__all__ = [
    "SIZE",
    "badge",
    "emblem",
    "figure",
    "quarter_spot",
    "shape",
    "spot",
    "tile_signs",
    "tile_sketch",
    "tile_svg",
]
