"""The ground that each segment of a tile covers."""

from games.engine.carcassonne.tiles import HALVES, Segment

from .geometry import turn
from .layout import GARDEN_RADIUS, POOL_RADIUS, RIVER_WIDTH, ROAD_WIDTH, Layout
from .masks import Mask, around, connected, inside, square

_SITE_RADII = {"monastery": GARDEN_RADIUS, "hamlet": 9, "volcano": 22, "spring": POOL_RADIUS, "lake": POOL_RADIUS + 4}


def _built_on(layout: Layout) -> Mask:
    mask = around((point for wall in layout.walls for point in wall.points), 3)
    mask |= around((point for viaduct in layout.viaducts for point in viaduct.points), 7)
    mask |= around((end for tunnel in layout.tunnels for end in tunnel.knots), 7)
    mask |= around(layout.gates, 6)
    for name, site in layout.sites.items():
        mask |= around([site], _SITE_RADII[name])
    return mask


def city_ground(layout: Layout) -> dict[str, Mask]:
    free = ~_built_on(layout)
    return {name: inside(outline) & free for name, outline in layout.cities.items()}


def meadow(layout: Layout) -> Mask:
    """All the open ground, whichever field it belongs to."""
    taken = _built_on(layout)
    for outline in layout.cities.values():
        taken |= inside(outline)
    underground = around((point for tunnel in layout.tunnels for point in tunnel.points), ROAD_WIDTH)
    roads = (point for road in (*layout.roads.values(), *layout.lanes) for point in road.points)
    taken |= around(roads, ROAD_WIDTH // 2 + 1) & ~underground
    taken |= around((point for river in layout.rivers for point in river.points), RIVER_WIDTH // 2 + 1)
    return square() & ~taken


def field_ground(layout: Layout, segments: tuple[Segment, ...]) -> dict[str, Mask]:
    """The meadow shared out among the fields. Enclosed fields take the largest parts that reach no side."""
    left = meadow(layout)
    fields = {}
    for field in (segment for segment in segments if segment.halves):
        halves = [HALVES.index(half) for half in field.halves]
        fields[field.id] = connected(left, around([turn(78 if half % 2 else 22, half // 2) for half in halves], 1))
    for ground in fields.values():
        left &= ~ground
    for field in (segment for segment in segments if segment.kind == "field" and not segment.halves):
        parts, unseen = [], left
        while unseen:
            parts.append(connected(unseen, unseen & -unseen))
            unseen &= ~parts[-1]
        fields[field.id] = max(parts, key=int.bit_count)
        left &= ~fields[field.id]
    return fields
