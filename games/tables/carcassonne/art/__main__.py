from games.engine.carcassonne.tiles import TILES

from .charted import write
from .tiles import search_places

write({tile_id: search_places(tile_id) for tile_id in TILES})
