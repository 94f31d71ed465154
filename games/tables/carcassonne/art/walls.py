"""Where a tile's cities lie. Every wall runs from one corner of the tile to another, so neighbours' walls meet."""

from games.engine.carcassonne.tiles import HALVES, SIDES, Segment

from .geometry import CORNERS, Curve, Outline, turn
from .markup import Point

Segments = tuple[Segment, ...]

# The first half of an arch over the north side, as x and the share of its depth.
_FULL = ((12, 0.37), (28, 0.83))
_LEAN = ((17, 0.33), (33, 0.8))  # leaves room for another wall from the same corner


def field_at(segments: Segments, half: int) -> Segment | None:
    return next((segment for segment in segments if HALVES[half % 8] in segment.halves), None)


def _on_side(segments: Segments, side: int, kind: str) -> Segment | None:
    return next((s for s in segments if s.kind == kind and SIDES[side % 4] in s.sides), None)


def _reaches(city: Segment, corner: int, segments: Segments) -> bool:
    """Whether the city touches a corner: by a side of its own, or by a spur that keeps two things apart there."""
    if city in (_on_side(segments, corner - 1, "city"), _on_side(segments, corner, "city")):
        return True
    fields = [field for half in (2 * corner - 1, 2 * corner) if (field := field_at(segments, half))]
    if not fields or any(city.id not in field.cities for field in fields):
        return False
    if len(fields) == 2:
        return fields[0] != fields[1]
    other = _on_side(segments, corner - 1, "city") or _on_side(segments, corner, "city")
    return other is not None and other.id not in fields[0].cities


def _arch(side: int, depth: int, lean_start: bool, lean_end: bool) -> list[Point]:
    rising = [complex(x, depth * share) for x, share in (_LEAN if lean_start else _FULL)]
    falling = [complex(100 - x, depth * share) for x, share in (_LEAN if lean_end else _FULL)]
    return [turn(knot, side) for knot in (0, *rising, complex(50, depth), *falling[::-1], 100)]


def _cap(side: int, segments: Segments) -> list[Point]:
    """The wall of a city that has one side only."""
    before, after, opposite = (_on_side(segments, side + step, "city") for step in (-1, 1, 2))
    if before and before == after:
        depth = 22
    elif before or after or any(segment.kind == "river" for segment in segments):
        depth = 27
    else:
        depth = 29 if opposite else 32
    return _arch(side, depth, bool(before), bool(after))[::-1]


def _bay(side: int, city: Segment, segments: Segments) -> list[Point]:
    """The wall that keeps a city away from one side."""
    if _on_side(segments, side, "city"):
        return _arch(side, 50, False, False)
    spur_before, spur_after = (
        SIDES[(side + step) % 4] not in city.sides and _reaches(city, (side + step + (step > 0)) % 4, segments)
        for step in (-1, 1)
    )
    depth = 34 if _on_side(segments, side, "road") else 28
    return _arch(
        side, 23 if _on_side(segments, side + 2, "city") not in (None, city) else depth, spur_before, spur_after
    )


def _diagonal(corner: int, segments: Segments) -> list[Point]:
    """The wall across the tile from `corner`. It gives way to whatever lies outside it."""
    outside = {kind for kind in ("city", "road", "river") for step in (0, 1) if _on_side(segments, corner + step, kind)}
    if any(segment.kind == "field" and not segment.halves for segment in segments):
        bulge = -12
    elif outside:
        bulge = -6 if "city" in outside else -4
    else:
        bulge = 8
    profile = ((0, 0), (17, 0.3), (34, 0.85), (50, 1), (66, 0.85), (83, 0.3), (100, 0))
    return [turn(along * (1 + 1j) + bulge * share * (0.7 - 0.7j), corner) for along, share in profile]


def city_outline(city: Segment, segments: Segments) -> Outline:
    """Clockwise round the city: a curve for each wall, and a lone point where a side of the tile begins."""
    corners = [corner for corner in range(4) if _reaches(city, corner, segments)]
    outline = []
    for corner, following in zip(corners, [*corners[1:], corners[0]], strict=True):
        match (following - corner) % 4:
            case 1 if SIDES[corner] in city.sides:
                outline.append(Curve((CORNERS[corner],)))
            case 1:
                outline.append(Curve.through(*_bay(corner, city, segments)))
            case 2:
                outline.append(Curve.through(*_diagonal(corner, segments)))
            case _:
                outline.append(Curve.through(*_cap(following, segments)))
    return tuple(outline)


def crossing_outlines() -> tuple[Outline, Outline]:
    """Two cities that cross: the ends of the one from north to south, and the one from west to east between them.

    Each end shares half of its wall with the other city, which leaves one enclosed field on either side.
    """
    shared = (56 + 32j, 72 + 25j, 87 + 12j, 100)
    end = Curve.through(0, 20 + 7j, 37 + 13j, 46 + 23j, *shared)
    band = Curve.through(0, 7 + 20j, 18 + 37j, 38 + 41j, *shared)
    south_end, south_band = (curve.moved(lambda point: turn(point, 2)) for curve in (end, band))
    # The two ends are one outline, joined along the west side by a strip of no width.
    return (end, Curve((CORNERS[0],)), Curve((CORNERS[3],)), south_end), (band, south_band)
