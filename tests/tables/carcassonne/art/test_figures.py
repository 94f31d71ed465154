import pytest

from games.tables.carcassonne.art import emblem, figure

BOX = "-30 -30 60 60"
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def size(picture):
    left, top, right, bottom = picture.getbbox()
    return right - left, bottom - top


def count(picture, colour):
    return sum(number for number, found in picture.getcolors(60 * 60) if found == colour)


@pytest.mark.parametrize("piece", ["follower", "big", "builder", "pig"])
def test_a_players_piece_takes_the_players_colour(render, piece):
    assert count(render(f'<g color="red">{figure(piece)}</g>', BOX), RED) > 60
    assert count(render(f'<g color="blue">{figure(piece)}</g>', BOX), BLUE) > 60


@pytest.mark.parametrize("piece", ["dragon", "fairy", "count"])
def test_a_neutral_piece_keeps_its_own_colours(render, piece):
    red, blue = (render(f'<g color="{colour}">{figure(piece)}</g>', BOX) for colour in ("red", "blue"))
    assert red.tobytes() == blue.tobytes()
    assert min(size(red)) > 24


@pytest.mark.parametrize("piece", ["follower", "big"])
def test_a_farmer_lies_down(render, piece):
    width, height = size(render(figure(piece), BOX))
    assert height > width
    width, height = size(render(figure(piece, lying=True), BOX))
    assert width > 1.2 * height


def test_the_big_follower_is_plainly_bigger(render):
    assert size(render(figure("big"), BOX))[1] > 1.2 * size(render(figure("follower"), BOX))[1]


def test_emblems_differ_and_fit_in_24_units(render):
    pictures = [render(emblem(name), BOX) for name in ("wine", "grain", "cloth", "king", "robber")]
    assert len({picture.tobytes() for picture in pictures}) == 5
    assert all(20 <= extent <= 24 for picture in pictures for extent in size(picture))
