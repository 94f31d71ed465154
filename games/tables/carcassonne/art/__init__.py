"""The pictures of Carcassonne's tiles and pieces, drawn from the tile data as SVG."""

from .figures import figure
from .geometry import SIZE
from .tiles import spot, tile_sketch, tile_svg

__all__ = ["SIZE", "figure", "spot", "tile_sketch", "tile_svg"]
