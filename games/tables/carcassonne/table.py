from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import Json
from games.tables.carcassonne import log, options, pictures
from games.tables.carcassonne.board import draw_board
from games.tables.carcassonne.figures import figure_definitions
from games.tables.carcassonne.panel import players
from games.tables.carcassonne.points import breakdown
from games.tables.carcassonne.refusals import REFUSALS
from games.tables.carcassonne.turn import offer_turn
from games.tables.scene import Scene
from games.tables.table import LogLine, Table


class CarcassonneTable(Table):
    game = "carcassonne"
    title = _("Carcassonne")
    blurb = _("Lay a tile, and watch roads, cities and fields grow. Claim them with your followers before others do.")
    options_form = options.OptionsForm
    refusals = REFUSALS

    def describe_options(self, chosen: Json, /) -> list[str]:
        return options.describe(chosen)

    def context(self, scene: Scene) -> dict[str, Any]:
        view = scene.view
        return {
            "figure_definitions": figure_definitions(),
            "board": draw_board(scene),
            "players": players(scene),
            "tiles_left": view["tiles_left"],
            "drawn_tile": pictures.tile_url(view["tile"]) if view["tile"] and scene.waiting_for else "",
            "turn": offer_turn(scene) if scene.is_asked else None,
            "breakdown": breakdown(scene) if view["winners"] is not None else None,
        }

    def log(self, events: Sequence[Json], names: Sequence[str]) -> list[LogLine]:
        return list(log.tell(events, names))

    def ask(self, scene: Scene) -> str:
        if scene.view["step"] == "place":
            return gettext("You have a tile to lay.")
        return gettext("You may put a follower on the tile you laid.")

    def thumbnail(self, view: Json) -> str:
        return pictures.thumbnail(view)

    def artwork(self, name: str) -> str | None:
        return pictures.artwork(name)
