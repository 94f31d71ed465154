"""What farmers earn at the end, in each of the three editions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from games.engine.carcassonne.expansion import Expansion, Rate
from games.engine.carcassonne.features import Feature, Site
from games.engine.carcassonne.pieces import Piece, strongest

if TYPE_CHECKING:
    from games.engine.carcassonne.game import Carcassonne


class Farm(NamedTuple):
    """An occupied field."""

    pieces: tuple[Piece, ...]
    cities: list[int]  # the ids of the complete cities that it supplies


class Harvest(NamedTuple):
    """What one city pays one seat."""

    farmer: Piece  # one of those who earned it
    city: Feature
    rate: Rate


def score_fields(game: Carcassonne, fields: list[Feature]) -> None:
    farms = [Farm(game.board.features.pieces_in(field), _cities_supplied(game, field)) for field in fields]
    if game.options.fields == 1:
        payments = [[harvest] for harvest in _city_by_city(game, farms)]
    else:
        harvests = _field_by_field(game, farms)
        payments = _by_farmer(_each_city_once(harvests) if game.options.fields == 2 else harvests)
    for payment in payments:
        _pay(game, payment)
    for field, farm in zip(fields, farms, strict=True):
        for expansion in game.hooked[Expansion.after_scoring]:
            expansion.after_scoring(game, field, strongest(farm.pieces))


def city_rate(game: Carcassonne, city: Feature, own_pieces: list[Piece]) -> Rate:
    """What a complete city pays the seat that supplies it with these pieces."""
    rate = Rate(4 if game.options.fields == 1 else 3)
    for expansion in game.hooked[Expansion.rate_per_city]:
        rate = expansion.rate_per_city(city, own_pieces, rate)
    return rate


def _city_by_city(game: Carcassonne, farms: list[Farm]) -> list[Harvest]:
    """A city pays the seats that are strongest over all the fields that supply it."""
    suppliers: dict[int, list[Piece]] = {}
    for farm in farms:
        for city in farm.cities:
            suppliers.setdefault(city, []).extend(farm.pieces)
    return [_harvest(game, seat, pieces, city) for city, pieces in suppliers.items() for seat in strongest(pieces)]


def _field_by_field(game: Carcassonne, farms: list[Farm]) -> list[Harvest]:
    """A field pays its owners for each city that it supplies."""
    return [
        _harvest(game, seat, farm.pieces, city)
        for farm in farms
        for seat in strongest(farm.pieces)
        for city in farm.cities
    ]


def _each_city_once(harvests: list[Harvest]) -> list[Harvest]:
    """A seat that supplies a city from several fields keeps only the best."""
    best: dict[tuple[int, int], Harvest] = {}
    for harvest in harvests:
        key = (harvest.farmer.seat, harvest.city.id)
        if key not in best or harvest.rate.points > best[key].rate.points:
            best[key] = harvest
    return list(best.values())


def _by_farmer(harvests: list[Harvest]) -> list[list[Harvest]]:
    grouped: dict[Piece, list[Harvest]] = {}
    for harvest in harvests:
        grouped.setdefault(harvest.farmer, []).append(harvest)
    return list(grouped.values())


def cities_bordered(game: Carcassonne, field: Feature) -> list[Site]:
    bordered = list(game.board.cities_beside(field))
    for expansion in game.hooked[Expansion.cities_beside]:
        bordered += expansion.cities_beside(field)
    return bordered


def _cities_supplied(game: Carcassonne, field: Feature) -> list[int]:
    return [city.id for city in game.board.features.complete_among(cities_bordered(game, field))]


def _harvest(game: Carcassonne, seat: int, pieces: Iterable[Piece], city_id: int) -> Harvest:
    city = game.board.features.by_id(city_id)
    own = [piece for piece in pieces if piece.seat == seat]
    return Harvest(own[0], city, city_rate(game, city, own))


def _pay(game: Carcassonne, harvests: list[Harvest]) -> None:
    farmer = harvests[0].farmer
    game.award(
        farmer.seat,
        sum(harvest.rate.points for harvest in harvests),
        "field",
        farmer.site,
        cities=len(harvests),
        marks=sorted({mark for harvest in harvests for mark in harvest.rate.marks}),
        supplied=[
            {**harvest.city.newest_site.address(), "points": harvest.rate.points, "marks": harvest.rate.marks}
            for harvest in harvests
        ],
    )
