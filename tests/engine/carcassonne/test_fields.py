import pytest

from tests.engine.carcassonne.script import played, scores, told

# Seat 0 is Red and seat 1 is Blue. Every city that these positions name is complete.

# Three fields supply one city. Red has a farmer in two of them, Blue in the third.
THREE_FIELDS = ("base-G 0,-1 90 field1", "base-E 0,-2 180 field1", "base-B -1,-1 0 field1")

# One field supplies cities A and B, with two Red farmers and one Blue. Another supplies only B, with two Blue.
TWO_CITIES = (
    "base-H 0,-1 0 field1",
    "base-E 0,-2 180 field1",
    "base-U 1,0 0 field1",
    "base-B 0,1 0 field1",
    "base-E 0,-3 90",
    "base-G 1,-3 0 field1",
    "base-B 0,-4 0",
    "base-B 1,-4 0",
    "base-B 1,-1 0",
    "base-A 2,0 90",
)


@pytest.mark.parametrize(("fields", "points"), [(1, [4, 0]), (2, [3, 3]), (3, [6, 3])])
def test_three_fields_that_supply_one_city(fields, points):
    assert scores(played(*THREE_FIELDS, fields=fields)) == points


@pytest.mark.parametrize(("fields", "points"), [(1, [4, 4]), (2, [6, 3]), (3, [6, 3])])
def test_a_contested_field_that_supplies_two_cities(fields, points):
    assert scores(played(*TWO_CITIES, fields=fields)) == points


def test_the_third_edition_is_the_default():
    assert scores(played(*THREE_FIELDS)) == [6, 3]


@pytest.mark.parametrize("fields", [1, 2, 3])
def test_an_incomplete_city_pays_no_farmer(fields):
    game = played("base-G 0,-1 90 field1", fields=fields)
    assert (scores(game), told(game, "scored")) == ([0, 0], [])


@pytest.mark.parametrize(("fields", "points"), [(1, 4), (2, 3), (3, 3)])
def test_a_field_supplies_a_city_once_however_long_the_border(fields, points):
    game = played("base-E 0,-1 180 field1", "base-U 1,0 0", "base-B 1,-1 0", fields=fields)
    assert scores(game) == [points, 0]


@pytest.mark.parametrize(("fields", "points"), [(1, 4), (2, 3), (3, 3)])
def test_tied_farmers_each_score_in_full(fields, points):
    game = played("base-E 0,-1 180 field1", "base-U 1,0 0 field1", "base-B 1,-1 0", fields=fields)
    assert scores(game) == [points, points]


def test_a_road_parts_fields():
    assert scores(played("base-U 1,0 0 field1", "base-U -1,0 0 field2", "base-E 0,-1 180")) == [3, 0]


def test_a_field_s_points_name_the_cities_it_supplies():
    game = played("base-H 0,-1 0 field1", "base-E 0,-2 180")
    cities = [
        {"x": 0, "y": -2, "feature": "city1", "points": 3, "marks": []},
        {"x": 0, "y": -1, "feature": "city2", "points": 3, "marks": []},
    ]
    assert scores(game) == [6, 0]
    assert told(game, "scored", "source", "final", "cities", "supplied") == [("field", True, 2, cities)]
