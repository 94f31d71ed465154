"""Shares out a tile among its follower spots and its marks, so that none crowds another."""

from typing import NamedTuple

from games.engine.carcassonne.tiles import TileKind

from .geometry import CENTRE, distance
from .layout import Layout
from .markup import Point
from .masks import Mask, around, depths, holds, square
from .regions import city_ground, field_ground, meadow

GAP = 25  # between two spots: a finger's width on a tile shown large
MARGIN = 11  # between a spot and the tile's edge

_MARK_RADII = {"cathedral": 20, "volcano": 20}  # the others are badges
_BADGE_RADIUS = 9


class Places(NamedTuple):
    spots: dict[str, Point]  # by segment id
    marks: dict[str, Point]  # by the mark's name


class _Claim(NamedTuple):
    name: str
    options: list[Point]  # the best first
    reach: float = GAP / 2  # two claims keep the sum of their reaches apart


def places(tile: TileKind, layout: Layout) -> Places:
    """The roomiest arrangement that keeps every gap."""
    grounds = city_ground(layout) | field_ground(layout, tile.segments)
    room = {name: _by_depth(ground) for name, ground in grounds.items()}
    fixed = [_Claim(name, _along_road(name, layout)) for name in layout.roads]
    fixed += [_Claim(s.id, [layout.sites[s.kind]]) for s in tile.segments if s.kind == "monastery"]
    marks = _mark_room(tile, layout, room)
    for squeeze in range(8):
        claims = [_Claim(name, _deep(options, 9 - squeeze)) for name, options in room.items()]
        for name, options in marks.items():
            radius = _MARK_RADII.get(name, _BADGE_RADIUS)
            claims.append(_Claim(name, _deep(options, radius + 1 - squeeze), radius + 3))
        if (found := _settle([*fixed, *claims])) is not None:
            spots = {name: point for name, point in found.items() if name not in marks}
            return Places(spots, {name: found[name] for name in marks})
    raise ValueError(f"{tile.id} has no room for its follower spots")


def _by_depth(ground: Mask) -> dict[Point, int]:
    """The points where something may stand, each with the room around it, the roomiest first."""
    found = [(point, depth) for point, depth in depths(ground).items() if holds(square(MARGIN), point)]
    return dict(sorted(found, key=lambda item: abs(item[0] - CENTRE) / 20 - item[1]))


def _deep(room: dict[Point, int], wanted: int) -> list[Point]:
    """The points with the room wanted, or in a narrow place with nearly all that there is."""
    least = min(wanted, max(room.values()) - max(0, 9 - wanted) // 2)
    return [point for point, depth in room.items() if depth >= least]


def _along_road(name: str, layout: Layout) -> list[Point]:
    road = layout.roads[name]
    others = [point for other in layout.roads.values() if other is not road for point in other.points]
    free = square(MARGIN) & ~around([*others, *layout.gates], 11) & ~around(layout.sites.values(), 13)
    free &= ~around([site for name, site in layout.sites.items() if name != "hamlet"], 25)
    free &= ~around((point for tunnel in layout.tunnels for point in tunnel.points), 5)
    free &= ~around((point for bridge in layout.bridges for point in bridge.points), 3)
    whole = (complex(round(point.real), round(point.imag)) for point in road.points)
    options = [point for point in whole if holds(square(MARGIN), point) and holds(free, point)]
    return sorted(options, key=lambda point: abs(point - options[len(options) // 2]))


def _mark_room(tile: TileKind, layout: Layout, room: dict[str, dict[Point, int]]) -> dict[str, dict[Point, int]]:
    """Where each mark may go: a city's in that city, an inn beside its road, the tile's own in any open place."""
    marks = {}
    for segment in tile.segments:
        if segment.kind == "city":
            marks |= dict.fromkeys(sorted(segment.marks) + ["shield"] * segment.shields, room[segment.id])
        elif "inn" in segment.marks:
            marks["inn"] = _beside_road(segment.id, layout)
    for name in sorted(tile.marks - layout.sites.keys()):
        anywhere = [item for options in room.values() for item in options.items()]
        marks[name] = (
            _by_depth(meadow(layout))
            if name == "volcano"
            else dict(anywhere[::-1] and sorted(anywhere, key=lambda item: -item[1]))
        )
    return marks


def _beside_road(name: str, layout: Layout) -> dict[Point, int]:
    road = layout.roads[name].points[::2]
    others = [point for other, curve in layout.roads.items() if other != name for point in curve.points]
    near = around(road, 20) & ~around(others, 26)
    return {point: depth for point, depth in _by_depth(meadow(layout)).items() if holds(near, point)}


def _settle(claims: list[_Claim]) -> dict[str, Point] | None:
    """A point for each claim, found by trying the claim with the fewest options first."""
    if not claims:
        return {}
    first, *rest = sorted(claims, key=lambda claim: len(claim.options))
    tried: list[Point] = []
    for point in first.options:
        if tried and distance(tried, point) < 3:
            continue
        tried.append(point)
        narrowed = [
            claim._replace(options=[p for p in claim.options if abs(p - point) >= first.reach + claim.reach])
            for claim in rest
        ]
        if (found := _settle(narrowed)) is not None:
            return {first.name: point, **found}
    return None
