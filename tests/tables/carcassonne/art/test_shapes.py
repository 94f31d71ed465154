from games.engine.carcassonne.tiles import TILES
from games.tables.carcassonne.art import badge, shape, spot


def test_a_segments_shape_covers_its_own_spot_and_no_other(render):
    for tile in TILES.values():
        land = sorted(
            tile.faces[0].land, key=lambda segment: ("field", "city", "road", "monastery").index(segment.kind)
        )
        shades = {segment.id: 20 * number for number, segment in enumerate(land, 1)}
        paths = (f'<path d="{shape(tile.id, id_, 90, 2, -1)}" fill="rgb({red},0,0)"/>' for id_, red in shades.items())
        picture = render("".join(paths), "200 -100 100 100")
        assert {id_: picture.getpixel(spot(tile.id, id_, 90))[0] for id_ in shades} == shades, tile.id


def test_each_seat_has_a_shape_of_its_own(render):
    assert len({render(badge(seat), "-10 -10 20 20").tobytes() for seat in range(6)}) == 6
