"""Puts a tile's picture together, layer on layer."""

from functools import cache
from random import Random

from games.engine.carcassonne.tiles import ROTATIONS, TILES

from . import terrain
from .buildings import GATE, MONASTERY, TOWER, TUNNEL_MOUTH, WELL
from .geometry import SIZE, Curve, distance, nearest, turn
from .layout import Layout
from .marks import MARKS
from .markup import Point, Prop, draw_props, tag
from .masks import Mask, around
from .nature import BOAT, SPRING, VOLCANO
from .palette import INK, SLATE
from .regions import city_ground, meadow
from .scenery import countryside, town
from .spots import Places, places
from .survey import survey

_SITES = {"monastery": MONASTERY, "hamlet": WELL, "volcano": VOLCANO, "spring": SPRING, "lake": BOAT}


@cache
def _layout(tile_id: str) -> Layout:
    return survey(TILES[tile_id])


@cache
def _places(tile_id: str) -> Places:
    return places(TILES[tile_id], _layout(tile_id))


def spot(tile_id: str, feature_id: str, rotation: int) -> tuple[float, float]:
    """Where a piece on a segment stands."""
    point = turn(_places(tile_id).spots[feature_id], ROTATIONS.index(rotation))
    return point.real, point.imag


@cache
def tile_sketch(tile_id: str, rotation: int) -> str:
    """The terrain alone, as bare elements, for a small picture of a whole board."""
    return terrain.sketch(_layout(tile_id).turned(ROTATIONS.index(rotation)))


@cache
def tile_svg(tile_id: str, rotation: int) -> str:
    """A tile's picture as an SVG document. The ground turns with the tile; all that stands on it stays upright."""
    quarters = ROTATIONS.index(rotation)
    layout = _layout(tile_id).turned(quarters)
    spots, marks = ({name: turn(point, quarters) for name, point in found.items()} for found in _places(tile_id))
    chance = Random(f"{tile_id} {rotation}")

    landmarks = _landmarks(layout)
    signs = [Prop(MARKS[name], point) for name, point in marks.items()]
    spurs = [_spur(layout, marks["inn"])] if "inn" in marks else []
    taken = (
        around(spots.values(), 3)
        | around((point for spur in spurs for point in spur.points), 6)
        | _under(landmarks, signs)
    )
    besieged = "besieged" in marks
    grass, plants = countryside(meadow(layout) & ~taken, chance, hamlet=layout.sites.get("hamlet"), besieged=besieged)
    houses = [house for ground in city_ground(layout).values() for house in town(ground & ~taken, chance)]

    ground = (
        terrain.GRASS_SQUARE
        + grass
        + terrain.water(layout)
        + terrain.city_floors(layout)
        + terrain.garden(layout)
        + terrain.roads(layout, spurs)
        + terrain.walls(layout.walls)
        + terrain.viaducts(layout)
    )
    upright = tag("g", draw_props(plants + houses + landmarks) + draw_props(signs), stroke=INK, stroke_width=0.5)
    return tag(
        "svg",
        ground + upright,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {SIZE} {SIZE}",
        fill="none",
        stroke_linejoin="round",
    )


def _landmarks(layout: Layout) -> list[Prop]:
    props = [Prop(GATE, gate) for gate in layout.gates]
    props += [Prop(TUNNEL_MOUTH, end) for tunnel in layout.tunnels for end in tunnel.knots]
    props += [Prop(_SITES[name], site) for name, site in layout.sites.items()]
    for wall in layout.walls:
        for knot in wall.knots[2:-2:2]:
            if not props or distance([prop.foot for prop in props], knot) > 15:
                props.append(Prop(TOWER, knot, SLATE))
    return props


def _spur(layout: Layout, inn: Point) -> Curve:
    """The drive from an inn's door to its road."""
    road = nearest((point for road in layout.roads.values() for point in road.points), inn)
    return Curve.through(road, inn + 2j)


def _under(landmarks: list[Prop], signs: list[Prop]) -> Mask:
    mask = 0
    for sprite, foot, _ in landmarks:
        mask |= around([foot, foot - 6j], 5)
    for sprite, foot, _ in signs:
        mask |= around([foot], sprite.width // 2)
    return mask
