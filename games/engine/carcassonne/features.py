"""Segments on the table, and the roads, cities, fields and monasteries that they join into."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from games.engine.carcassonne.tiles import Segment, Space, Terrain
from games.engine.moves import Json


@dataclass(slots=True, eq=False)
class Site:
    """A segment of a laid tile. It never changes, so copies of a game share it."""

    number: int  # in the order laid
    space: Space
    segment: Segment

    def address(self) -> Json:
        """How moves, events and views name it."""
        return {"x": self.space[0], "y": self.space[1], "feature": self.segment.id}


@dataclass(slots=True, eq=False)
class Feature:
    """A whole set of joined segments, as it is until the next tile is laid."""

    id: int
    kind: Terrain
    sites: tuple[Site, ...]
    is_complete: bool

    @property
    def size(self) -> int:
        """Its tiles. One that it crosses twice counts once."""
        return len({site.space for site in self.sites})

    @property
    def shields(self) -> int:
        return sum([site.segment.shields for site in self.sites])

    @property
    def newest_site(self) -> Site:
        """The segment that stands for the whole feature wherever any would do."""
        return max(self.sites, key=lambda site: site.number)

    def has(self, mark: str) -> bool:
        return any(mark in site.segment.marks for site in self.sites)


class Features:
    """Union-find over all sites. Joining relabels the smaller side, so finding is one look-up."""

    __slots__ = ("_gaps", "_members", "ids")

    def __init__(self) -> None:
        self.ids: list[int] = []  # by site number: the id of its feature
        self._members: dict[int, tuple[Site, ...]] = {}
        self._gaps: list[int] = []  # by feature id: the open sides, or empty spaces, that keep it incomplete

    def copy(self) -> Self:
        twin = type(self)()
        twin.ids, twin._members, twin._gaps = self.ids.copy(), self._members.copy(), self._gaps.copy()
        return twin

    def __iter__(self) -> Iterator[Feature]:
        return map(self.by_id, self._members)

    def by_id(self, id_: int) -> Feature:
        sites = self._members[id_]
        return Feature(id_, sites[0].segment.kind, sites, not self._gaps[id_])

    def of(self, site: Site) -> Feature:
        return self.by_id(self.ids[site.number])

    def is_complete(self, site: Site) -> bool:
        return not self._gaps[self.ids[site.number]]

    def complete_among(self, sites: list[Site]) -> list[Feature]:
        """The complete features that these sites belong to, each once."""
        found = []
        for site in sites:
            id_ = self.ids[site.number]
            if not self._gaps[id_] and id_ not in found:
                found.append(id_)
        return list(map(self.by_id, found))

    def add(self, space: Space, segment: Segment, gaps: int) -> Site:
        number = len(self.ids)
        site = Site(number, space, segment)
        self.ids.append(number)
        self._members[number] = (site,)
        self._gaps.append(gaps)
        return site

    def join(self, one: Site, other: Site) -> None:
        """Two sites meet across a side, which closes a gap of each."""
        ids, members, gaps = self.ids, self._members, self._gaps
        kept, lost = ids[one.number], ids[other.number]
        if kept != lost:
            if len(members[kept]) < len(members[lost]):
                kept, lost = lost, kept
            moved = members.pop(lost)
            for site in moved:
                ids[site.number] = kept
            members[kept] += moved
            gaps[kept] += gaps[lost]
        gaps[kept] -= 2

    def close_gap(self, site: Site) -> None:
        self._gaps[self.ids[site.number]] -= 1
