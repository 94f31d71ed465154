"""The ground plan of a tile: its cities, roads and water as curves."""

from dataclasses import dataclass, field

from .geometry import Curve, Outline, turn
from .markup import Point

ROAD_WIDTH = 9
RIVER_WIDTH = 16
GARDEN_RADIUS = 22  # round a monastery
POOL_RADIUS = 21  # of the spring and the lake


@dataclass(frozen=True)
class Layout:
    cities: dict[str, Outline] = field(default_factory=dict)  # by segment id, as are the roads
    roads: dict[str, Curve] = field(default_factory=dict)
    lanes: tuple[Curve, ...] = ()  # part fields as roads do, but take no piece
    rivers: tuple[Curve, ...] = ()
    bridges: tuple[Curve, ...] = ()
    tunnels: tuple[Curve, ...] = ()  # the stretch of a road that runs under a city
    viaducts: tuple[Curve, ...] = ()  # the stretch of a city that runs over another
    gates: tuple[Point, ...] = ()
    sites: dict[str, Point] = field(default_factory=dict)  # monastery, hamlet, volcano, spring, lake

    @property
    def walls(self) -> list[Curve]:
        return [curve for outline in self.cities.values() for curve in outline if len(curve.knots) > 1]

    def turned(self, quarters: int) -> "Layout":
        def move(point: Point) -> Point:
            return turn(point, quarters)

        def move_all(curves: tuple[Curve, ...]) -> tuple[Curve, ...]:
            return tuple(curve.moved(move) for curve in curves)

        return Layout(
            cities={name: move_all(outline) for name, outline in self.cities.items()},
            roads={name: road.moved(move) for name, road in self.roads.items()},
            lanes=move_all(self.lanes),
            rivers=move_all(self.rivers),
            bridges=move_all(self.bridges),
            tunnels=move_all(self.tunnels),
            viaducts=move_all(self.viaducts),
            gates=tuple(map(move, self.gates)),
            sites={name: move(site) for name, site in self.sites.items()},
        )
