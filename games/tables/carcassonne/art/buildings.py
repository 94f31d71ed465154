"""Houses, towers and the other buildings. A roof without a colour of its own takes its prop's."""

from .markup import Sprite, line, oval, patch, shade, shape, tag
from .palette import (
    GOLD,
    INK,
    PLASTER,
    PLASTER_DARK,
    RED,
    RED_DARK,
    SLATE,
    SLATE_DARK,
    STONE,
    STONE_DARK,
    STONE_LIGHT,
    TIMBER,
    WATER,
    WHITE,
)


def roof(path: str) -> str:
    return tag("path", d=path)


def openings(path: str, width: float = 1.3) -> str:
    """Doors and windows, each a short upright stroke."""
    return tag("path", d=path, stroke_width=width)


LONG_HOUSE = Sprite(
    "a",
    12,
    9,
    shade("M-6 0l2 2H8V-4z")
    + shape("M-6 0v-5l3-4 9 4v5z", PLASTER)
    + shade("M0 0v-5h6v5")
    + roof("M-3-10h7l3 5.5H0L-3-9l-3 4.5h-1z")
    + openings("M-3 0v-3M2-2v-1.3M4.2-2v-1.3"),
)
GABLED_HOUSE = Sprite(
    "b",
    9,
    11,
    shape("M-4 0v-6l4-3 4 3v6z", PLASTER)
    + roof("M-5-4.5V-9l5-4 5 4v4.5l-5-4z")
    + shade("M0-13l5 4 2 10.5H-3L-4 0h8v-5l-4-3.5")
    + openings("M-1.5 0v-3M1.6-2v-1.4M0-5v-1.4"),
)
TURRET = Sprite(
    "c",
    7,
    14,
    shape("M-3 0v-10h6V0z", PLASTER)
    + roof("M-4-9l4-7 4 7z")
    + shade("M0-16l4 7 1 10.5h-7L-3 0h4v-9")
    + openings("M-.6-5.5v-2M-.6 0v-2.6"),
)
TOWER = Sprite(
    "t",
    10,
    16,
    shape("M-4.5 2V-8h9V2Q0 5-4.5 2z", STONE_LIGHT)
    + roof("M-5.5-7L0-16l5.5 9Q0-4-5.5-7z")
    + shade("M0-16l5.5 9L7 4 1.5 4.5 2-6")
    + openings("M-1 0v-2.6"),
)
GATE = Sprite(
    "g",
    18,
    14,
    shade("M-8 5l2 2h17V-5z")
    + shape("M-9 5v-16h2v2h2v-2h2v4h2v-1.5h2V-7h2v-4h2v2h2v-2h2V5z", STONE_LIGHT)
    + shape("M-4 5V-6h8V5z", STONE)
    + shape("M-3 5V0a3 3.5 0 0 1 6 0v5z", INK)
    + openings("M-6.5-2v-3M6.5-2v-3"),
)
WELL = Sprite(
    "w",
    8,
    9,
    shape("M-3.5 0v2.5q3.5 3 7 0V0z", STONE)
    + shape(oval(0, 0, 3.5, 2), WATER)
    + openings("M-3 0v-5M3 0v-5", 0.8)
    + shape("M-5-4l2-3.5h6L5-4z", RED),
)
TUNNEL_MOUTH = Sprite("u", 14, 9, shape("M-7 4V1a7 7 0 0 1 14 0v3z", STONE) + shape("M-4 4V1a4 4 0 0 1 8 0v3z", INK))

# These are drawn about their middle, where a prop's foot then lies.
MONASTERY = Sprite(
    "m",
    40,
    40,
    shade("M-17 12l3 3h31l4-4V0z")
    + shape("M6 8v-25h10V8z", PLASTER)
    + shape("M4.5-16L11-28l6.5 12z", RED)
    + shade("M11-28l6.5 12H16V8h-3v-24")
    + shape("M-3 11V1h21v10z", PLASTER_DARK)
    + shape("M-9-11H14l6 13H0z", RED)
    + line("M-3-7h18M-1-2.5h18", RED_DARK, 0.6)
    + shape("M-17 12V0l8-10 9 10v12z", PLASTER)
    + shape("M-19 1l10-13L2 1 0 2.5-9-8l-8 10.5z", RED_DARK)
    + shape("M-11.5 12V7a3 3 0 0 1 6 0v5z", TIMBER)
    + shape(oval(-8.6, -1, 2.2), SLATE)
    + tag("path", d="M4 8V5.5M9 8V5.5M14 8V5.5M10.5-12.5V-14", stroke_width=2.2, stroke_linecap="round")
    + line("M-9-12v-6M-11-16h4", INK, 1.1),
)
CATHEDRAL = Sprite(
    "k",
    40,
    44,
    shade("M-19 18l3 3h37l3-4V2z")
    + shape("M-20 18V7h40v11z", STONE)
    + shape("M-21 7l4-9h34l4 9z", SLATE_DARK)
    + shape("M-6 19V-5l6-8 6 8v24z", STONE_LIGHT)
    + shape("M-15 19v-29h9v29zM6 19v-29h9v29z", WHITE)
    + shape("M-16-10l5.5-15L-5-10zM5-10l5.5-15L16-10z", SLATE)
    + shade("M-10.5-25L-5-10h-1v29h-2.5v-29zM10.5-25L16-10h-1v29h-2.5v-29z")
    + shape(oval(0, 0, 4.2), GOLD)
    + line("M-4 0h8M0-4v8M-3-3l6 6M3-3l-6 6M-15 3h9M6 3h9", INK, 0.5)
    + shape("M-3.5 19v-7L0 7.5 3.5 12v7z", RED_DARK)
    + tag("path", d="M-11-2v-4M10-2v-4M-11 13V8M10 13V8", stroke_width=2, stroke_linecap="round")
    + line("M0-13v-6M-2-17h4", INK, 1.1),
)
INN = Sprite(
    "i",
    24,
    22,
    shade("M-10 8l2 2h18V0z")
    + shape("M-10 8V-3H6V8z", WHITE)
    + line("M-10 2H6M-5-3v5M1-3v5l5-5M-10-3l5 5", TIMBER, 0.9)
    + shape("M1-9v-4h3v4z", STONE)
    + shape("M-12-2l4-9H4l4 9z", "#2f6fd0")
    + shape("M-4 8V3.5h4V8z", TIMBER)
    + patch("M-8.5 3.5h2.6v2.4h-2.6zM2 3.5h2.6v2.4H2z", GOLD)
    + line("M6-4h7M10-4v2", INK, 1)
    + shape("M7.5 0h5v6h-5z", GOLD)
    + line("M12.5 1.5h1.5v3h-1.5", INK, 0.8)
    + shape("M7 .5a1.7 1.7 0 0 1 2-2.3 2 2 0 0 1 2.4 0A1.6 1.6 0 0 1 13 .5z", WHITE),
)
TENT = Sprite(
    "e",
    12,
    11,
    shape("M-6 0l1-5 5-5 5 5 1 5z", WHITE)
    + patch("M0-10L-3-5-3.6 0h2zM0-10L3-5 3.6 0h-2z", RED)
    + shade("M0-10l5 5 3 6.5H-4L-5 0h7")
    + line("M0-10v-3h2.5", STONE_DARK, 0.9),
)
