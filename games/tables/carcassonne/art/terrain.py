"""Paints the ground: water, roads, bridges, city floors and walls."""

from .geometry import CORNERS, SIZE, Curve, distance, outline_path, paths
from .layout import GARDEN_RADIUS, POOL_RADIUS, RIVER_WIDTH, ROAD_WIDTH, Layout
from .markup import Point, line, oval, pair, tag
from .palette import (
    BANK,
    CITY,
    GARDEN,
    INK,
    LEAF,
    LEAF_DARK,
    MEADOW,
    RED,
    ROAD,
    SHADOW,
    STONE,
    STONE_DARK,
    STONE_LIGHT,
    VERGE,
    WATER,
    WATER_LIGHT,
)

GRASS_SQUARE = tag("path", d=f"M0 0h{SIZE}v{SIZE}H0z", fill=MEADOW)


def _discs(layout: Layout, radius: float, *names: str) -> str:
    return "".join(oval(site.real, site.imag, radius) for name, site in layout.sites.items() if name in names)


def _fill(path: str, colour: str) -> str:
    return tag("path", d=path, fill=colour) if path else ""


def water(layout: Layout) -> str:
    rivers = paths(layout.rivers)
    pool = _discs(layout, POOL_RADIUS, "lake") + _discs(layout, POOL_RADIUS - 8, "spring")
    ripples = "".join(
        f"M{pair(p - 3 + (2j if n % 2 else -2j))}q1.5-1.5 3 0t3 0"
        for river in layout.rivers
        for n, p in enumerate(river.points[4:-3:6])
    )
    return (
        line(rivers + pool, "#b9cf7c", RIVER_WIDTH + 4)
        + line(rivers, BANK, RIVER_WIDTH)
        + line(pool, BANK, 8)
        + line(rivers, WATER, RIVER_WIDTH - 2)
        + (line(pool, WATER, 6, fill=WATER) if pool else "")
        + line(ripples, WATER_LIGHT, 0.8)
    )


def _above_ground(layout: Layout) -> list[Curve]:
    ways = [*layout.roads.values(), *layout.lanes]
    if layout.tunnels:
        return [Curve(part) for way in ways for part in (way.controls[:4], way.controls[-4:])]
    return ways


def roads(layout: Layout, spurs: list[Curve]) -> str:
    """The roads, with the `spurs` that lead off them, the hamlet's square and the bridges."""
    ways = paths(_above_ground(layout))
    yards = _discs(layout, 5, "hamlet") + paths(spurs)
    pebbles = "".join(
        f"M{pair(point + (1 + 1j) * (index % 3 - 1))}h.5"
        for road in _above_ground(layout)
        for index, point in enumerate(road.points[2:-1:4])
    )
    bridges = paths(layout.bridges)
    return (
        line(ways + yards, VERGE, ROAD_WIDTH)
        + line(ways + yards, ROAD, ROAD_WIDTH - 2.4)
        + line(pebbles, "#ddc99a", 1, stroke_linecap="round")
        + line(bridges, SHADOW, 17, opacity=".25", transform="translate(1 1)")
        + line(bridges, INK, 14)
        + line(bridges, STONE, 12.6)
        + line(bridges, STONE_LIGHT, 12.6, stroke_dasharray="3 2")
        + line(bridges, INK, 8)
        + line(bridges, ROAD, ROAD_WIDTH - 2.4, stroke_linecap="square")
    )


def city_floors(layout: Layout) -> str:
    floors = _fill("".join(map(outline_path, layout.cities.values())), CITY)
    return floors + line(paths(layout.tunnels), ROAD, 3, stroke_dasharray="4 3")


def garden(layout: Layout) -> str:
    """The hedged ground of a monastery."""
    ground = _discs(layout, GARDEN_RADIUS - 1, "monastery")
    return line(ground, LEAF_DARK, 3.6, fill=GARDEN) + line(
        ground, LEAF, 3.4, stroke_dasharray="0 3", stroke_linecap="round"
    )


def _raised(point: Point, height: float) -> Point:
    """A wall sinks to the ground at the tile's corners, where it meets its neighbours from any direction."""
    return point - 1j * height * min(1, distance(CORNERS, point) / 12)


def walls(curves: list[Curve]) -> str:
    """Crenellated walls, seen from the south."""
    foot, middle, top = (
        paths(curve.moved(lambda p, h=height: _raised(p, h)) for curve in curves) for height in (-2, 0, 2)
    )
    merlons = "".join(
        f"M{pair(point - 2j)}v-2.6"
        for curve in curves
        for point in curve.points[::2]
        if distance(CORNERS, point) > 9 and -3 < point.real < SIZE + 3 and -3 < point.imag < SIZE + 6
    )
    return (
        line(foot, SHADOW, 7, opacity=".18")
        + line(foot + top, INK, 3.8)
        + line(foot, STONE_DARK, 2.6)
        + line(middle, STONE, 3)
        + line(top, STONE_LIGHT, 2.4)
        + line(merlons, INK, 2.8)
        + line(merlons, STONE_LIGHT, 1.8, transform="translate(0 .5)")
    )


def viaducts(layout: Layout) -> str:
    way = paths(layout.viaducts)
    return (
        line(way, SHADOW, 14, opacity=".3", transform="translate(3 2)")
        + line(way, INK, 14)
        + line(way, STONE_DARK, 12.6)
        + line(way, STONE_LIGHT, 12.6, stroke_dasharray="3 2")
        + line(way, INK, 8)
        + line(way, CITY, 7, stroke_linecap="square")
    )


def sketch(layout: Layout) -> str:
    """The terrain alone, in flat colours."""
    drawn = (
        line(paths(layout.rivers), WATER, RIVER_WIDTH)
        + _fill(_discs(layout, POOL_RADIUS, "spring", "lake"), WATER)
        + line(paths(_above_ground(layout)), ROAD, ROAD_WIDTH)
        + _fill("".join(map(outline_path, layout.cities.values())), CITY)
        + line(paths(layout.walls), STONE_DARK, 5)
        + line(paths(layout.viaducts), CITY, 12)
        + line(_discs(layout, 15, "monastery"), GARDEN, 10, fill=RED)
    )
    return GRASS_SQUARE + (tag("g", drawn, fill="none") if drawn else "")
