"""What lies and stands on the board, in the units of the art: a tile is `art.SIZE` wide."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from games.engine import Json
from games.engine.carcassonne.tiles import Space
from games.tables.carcassonne import art
from games.tables.carcassonne.figures import figure_name
from games.tables.carcassonne.pictures import frame, tile_url
from games.tables.scene import Scene


@dataclass(frozen=True)
class Placed:
    """Something to draw at a point: a tile's picture, a figure or a few characters."""

    x: int
    y: int
    what: str
    seat: int | None = None


@dataclass(frozen=True)
class Board:
    frame: str
    tiles: list[Placed]
    latest: list[Placed]  # the last tile of each seat but the viewer's
    figures: list[Placed]
    gains: list[Placed]  # the points that the draft would score, where it scores them
    focus: Placed  # the tile to keep in sight


def draw_board(scene: Scene) -> Board:
    laid = {(tile["x"], tile["y"]): tile for tile in scene.preview["board"]}
    tiles = [
        Placed(x * art.SIZE, y * art.SIZE, tile_url(tile["tile"], tile["rotation"]), tile["seat"])
        for (x, y), tile in laid.items()
    ]
    latest = {tile.seat: tile for tile in tiles if tile.seat not in (None, scene.viewer)}
    return Board(
        frame=frame(scene.view["board"], margin=1.15),
        tiles=tiles,
        latest=list(latest.values()),
        figures=[Placed(*_point(laid, piece), figure_name(piece), piece["seat"]) for piece in _pieces(scene)],
        gains=list(_gains(laid, scene)),
        focus=tiles[-1],
    )


def _point(laid: dict[Space, Json], segment: Json) -> tuple[int, int]:
    tile = laid[segment["x"], segment["y"]]
    x, y = art.spot(tile["tile"], segment["feature"], tile["rotation"])
    return round(tile["x"] * art.SIZE + x), round(tile["y"] * art.SIZE + y)


def _pieces(scene: Scene) -> list[Json]:
    """Followers that the draft would score stay in the picture, so the player sees who earns the points."""
    return [*scene.view["pieces"], *(event for event in scene.foreseen if event["type"] == "deployed")]


def _gains(laid: dict[Space, Json], scene: Scene) -> Iterable[Placed]:
    paid_here: Counter[tuple[int, int]] = Counter()
    for event in foreseen_scores(scene):
        x, y = _point(laid, event)
        yield Placed(x + 36 * paid_here[x, y], y - 32, f"+{event['points']}", event["seat"])
        paid_here[x, y] += 1


def foreseen_scores(scene: Scene) -> list[Json]:
    """What the draft itself scores. The final scoring that may follow it is not the move's doing."""
    return [event for event in scene.foreseen if event["type"] == "scored" and not event["final"]]
