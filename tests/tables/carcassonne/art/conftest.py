from functools import cache
from io import BytesIO

import pytest
import resvg_py
from PIL import Image


@cache
def _render(markup, view_box="0 0 100 100"):
    if not markup.startswith("<svg"):
        markup = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}">{markup}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=markup, skip_system_fonts=True)
    return Image.open(BytesIO(bytes(png))).convert("RGBA")


@pytest.fixture(scope="session")
def render():
    """Turns a document, or bare elements, into a picture with one pixel for each unit."""
    return _render
