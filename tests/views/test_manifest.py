import io
import math
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from PIL import Image

pytestmark = pytest.mark.django_db

SAFE_ZONE = 0.4  # a phone may cut off all of a maskable icon that lies farther from its centre


def icons_of(client):
    for icon in client.get("/manifest.webmanifest").json()["icons"]:
        yield icon, Image.open(io.BytesIO(client.get(icon["src"]).getvalue()))


def test_the_icons_have_the_sizes_that_it_names(client):
    sizes = [(icon["sizes"], picture.size) for icon, picture in icons_of(client)]
    assert sizes == [("192x192", (192, 192)), ("512x512", (512, 512)), ("512x512", (512, 512))]


def test_no_mask_cuts_the_logo(client):
    [picture] = [picture.convert("RGBA") for icon, picture in icons_of(client) if icon["purpose"] == "maskable"]
    places = [(x, y) for x in range(0, 512, 2) for y in range(0, 512, 2)]
    rim = {picture.getpixel(place) for place in places if math.dist(place, (256, 256)) > SAFE_ZONE * 512}
    assert [alpha for *_colour, alpha in rim] == [255]


def test_its_colours_are_the_site_s(client):
    manifest, tokens = client.get("/manifest.webmanifest").json(), Path(finders.find("css/tokens.css")).read_text()
    assert f"--paper: {manifest['background_color']};" in tokens
    assert f"--surface: {manifest['theme_color']};" in tokens


def test_it_follows_the_reader_s_language(client):
    assert client.get("/manifest.webmanifest", headers={"Accept-Language": "it"}).json()["lang"] == "it"
