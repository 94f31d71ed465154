"""Furnishes a tile: houses in its cities, and trees, crops and flowers in its fields."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from .buildings import GABLED_HOUSE, LONG_HOUSE, TENT, TURRET
from .geometry import SIZE
from .markup import Point, Prop, Sprite, line, oval, pair, tag
from .masks import Mask, box, holds, square
from .nature import BUSH, CABBAGES, FIR, HAYSTACK, SHEEP, TREE, WHEAT
from .palette import GOLD, GRASS, MEADOW_DARK, MEADOW_LIGHT, OCHRE, ORANGE, RED, RED_DARK, WHITE

T = TypeVar("T")

_ROOFS = (RED, RED, RED, ORANGE, ORANGE, OCHRE, RED_DARK)
_HOUSES = (LONG_HOUSE, LONG_HOUSE, LONG_HOUSE, GABLED_HOUSE, GABLED_HOUSE, GABLED_HOUSE, TURRET)


class Plot:
    """Ground that fills up with props. None of them leaves it, though one may stand partly before another."""

    def __init__(self, ground: Mask, chance: Random) -> None:
        self.ground = self.free = ground & square(1)
        self.chance = chance
        self.props: list[Prop] = []

    def pick(self, options: Sequence[T]) -> T:
        # Of Random's methods, only random() is promised to stay the same between Python versions.
        return options[int(self.chance.random() * len(options))]

    def scatter(self, count: int, centre: Point = 50 + 50j, spread: int = SIZE // 2) -> list[Point]:
        offsets = range(-spread, spread + 1)
        return [centre + complex(self.pick(offsets), self.pick(offsets)) for _ in range(count)]

    def put(self, sprite: Sprite, foot: Point, fill: str = "") -> bool:
        if not (0 <= foot.real <= SIZE and sprite.height + 2 <= foot.imag <= SIZE - 2):
            return False
        footprint = box(
            foot, sprite.width - 2, sprite.height if sprite in (WHEAT, CABBAGES) else sprite.height * 3 // 5
        )
        if footprint & ~self.free or box(foot, sprite.width, sprite.height - 1) & ~self.ground:
            return False
        self.free &= ~footprint
        self.props.append(Prop(sprite, foot, fill))
        return True

    def put_some(
        self, count: int, sprites: Sequence[Sprite], feet: Iterable[Point], fills: Sequence[str] = ("",)
    ) -> None:
        wanted = len(self.props) + count
        for foot in feet:
            if len(self.props) == wanted:
                return
            self.put(self.pick(sprites), foot, self.pick(fills))


def town(ground: Mask, chance: Random) -> list[Prop]:
    """Houses in huddles, with a tree here and there."""
    if not ground:
        return []
    plot = Plot(ground, chance)
    feet = [foot for foot in plot.scatter(900) if holds(ground, foot)]
    plot.put_some(1 + ground.bit_count() // 215, _HOUSES, feet, _ROOFS)
    return plot.props


def countryside(ground: Mask, chance: Random, *, hamlet: Point | None, besieged: bool) -> tuple[str, list[Prop]]:
    """What is painted on the grass, and what stands on it."""
    if not ground:
        return "", []
    plot = Plot(ground, chance)
    acres = ground.bit_count() // 1000
    if hamlet:
        plot.put_some(
            4,
            (LONG_HOUSE, GABLED_HOUSE),
            sorted(plot.scatter(200, hamlet + 5j, 24), key=lambda foot: abs(foot - hamlet - 5j)),
            _ROOFS,
        )
    if besieged:
        plot.put_some(6, [TENT], plot.scatter(200))
    elif acres > 2 and chance.random() < 0.6:
        plot.put_some(1, [plot.pick((WHEAT, WHEAT, CABBAGES))], plot.scatter(20))
    tree = plot.pick((TREE, TREE, TREE, FIR))
    for grove in [foot for foot in plot.scatter(30, spread=40) if holds(plot.free, foot)][: 1 + acres // 3]:
        plot.put_some(3, [tree], plot.scatter(14, grove, 11))
    if acres > 3:
        plot.put_some(2, [plot.pick((SHEEP, SHEEP, HAYSTACK))], plot.scatter(12, plot.scatter(1, spread=35)[0], 12))
    plot.put_some(1 + acres // 3, [BUSH], plot.scatter(40))
    return _grass(plot, acres), plot.props


def _grass(plot: Plot, acres: int) -> str:
    """Soft swells of light and shade, then tufts and flowers. All keep off the edge, so no seam shows."""
    swells = {MEADOW_LIGHT: "", MEADOW_DARK: ""}
    for index, centre in enumerate(plot.scatter(min(5, acres), spread=36)):
        rx = min(24, 49 - abs(centre.real - 50))
        swells[MEADOW_DARK if index % 2 else MEADOW_LIGHT] += oval(centre.real, centre.imag, rx, min(13, rx * 0.6))
    clear = [point for point in plot.scatter(60, spread=46) if not box(point, 6, 4) & ~plot.free]
    tufts = "".join(f"M{pair(point)}l-1-2m2 2v-3m1 3 1-2" for point in clear[: 2 + acres])
    flowers = "".join(f"M{pair(point)}h.1m2 2h.1m1-3h.1" for point in clear[2 + acres :][: acres // 2])
    return (
        "".join(tag("path", d=path, fill=colour, opacity=".6") for colour, path in swells.items() if path)
        + line(tufts, GRASS, 0.6)
        + line(flowers, plot.pick((WHITE, WHITE, GOLD)), 1.3, stroke_linecap="round")
    )
