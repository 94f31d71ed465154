"""The pictures of Carcassonne's tiles and pieces, drawn from the tile data as SVG."""

from .citadel import quarter_spot
from .figures import figure
from .geometry import SIZE
from .marks import emblem
from .tiles import spot, tile_signs, tile_sketch, tile_svg

__all__ = ["SIZE", "emblem", "figure", "quarter_spot", "spot", "tile_signs", "tile_sketch", "tile_svg"]
